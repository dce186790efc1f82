import { once } from "node:events";
import { InputError } from "../../../scenarios/input-error.ts";
import { shellWord } from "../../campaigns/cells/shell-word.ts";
import { PRESETS } from "../../serve/presets.ts";
import { oneCell } from "../../serve/scenario-choice.ts";
import { type BrokerServer, startServer } from "../../serve/server.ts";
import { EXIT_CODE } from "../exit-code.ts";
import type { Flags } from "../flags.ts";
import { interruptible } from "../interrupt.ts";
import { readCells, readConfig } from "../settings.ts";
import { inertLines, print } from "../terminal.ts";

/** A token that the user chose may be one they use elsewhere, and is kept out of logs. */
function greeting({ baseUrl, accountId, token }: BrokerServer, showToken: boolean): string {
  return [
    `FILLPROOF_BASE_URL=${baseUrl}`,
    `FILLPROOF_ACCOUNT_ID=${shellWord(accountId)}`,
    ...(showToken ? [`FILLPROOF_TOKEN=${token}`] : []),
    "",
    "# Send the token in the auth-token header. On these accounts, every new order meets a fault:",
    ...Array.from(PRESETS, ([id, { description }]) => `#   ${id.padEnd(12)}${description}`),
    "# Serving until Ctrl-C.",
  ].join("\n");
}

export default async function serve(
  target: string | undefined,
  flags: Flags & { port: number; token?: string },
): Promise<number> {
  const token = flags.token ?? process.env.FILLPROOF_TOKEN;
  if (token !== undefined && !/^[!-~]+$/.test(token)) {
    throw new InputError("The token, from --token or FILLPROOF_TOKEN, must be printable ASCII with no spaces.");
  }
  if (target === undefined && flags.filter !== undefined)
    throw new InputError("--filter needs a scenario to choose in.");
  const config = await readConfig(flags);
  const cell =
    target === undefined ? undefined : oneCell(await readCells([target], config), flags.filter, "--filter, such as");
  return interruptible(async (interrupt) => {
    const interrupted = once(interrupt, "abort");
    const server = await startServer({ port: flags.port, token, seed: flags.seed ?? config.seed, cell });
    print(inertLines(greeting(server, token === undefined)));
    await interrupted;
    await server.close();
    return EXIT_CODE.pass;
  });
}

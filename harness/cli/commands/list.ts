import { PACKS } from "../../../scenarios/packs.ts";
import { FAULT_KINDS } from "../../../simulator/faults/catalogue.ts";
import { listBundledBots } from "../../bots/bundled.ts";
import { CHECKS } from "../../judge/checks/catalogue.ts";
import { VOCABULARY } from "../../judge/vocabulary.ts";
import { EXIT_CODE } from "../exit-code.ts";
import { readCells } from "../settings.ts";
import { print } from "../terminal.ts";

type Row = { readonly name: string; readonly description?: string };

const LISTS = {
  packs: () =>
    PACKS.map(({ name, description, inDefaultRun }) => ({
      name,
      description: inDefaultRun ? description : `${description} (Not in the default run.)`,
    })),
  scenarios: async () => {
    const cells = await readCells(
      PACKS.map(({ name }) => name),
      {},
    );
    const described = new Map(cells.map((cell) => [`${cell.pack}/${cell.scenario}`, cell.description]));
    return [...described].map(([name, description]) => ({ name, description }));
  },
  faults: () => FAULT_KINDS.map(({ kind, description }) => ({ name: kind, description })),
  checks: () => CHECKS,
  metrics: () => VOCABULARY.metrics.map((name) => ({ name })),
  bots: listBundledBots,
} satisfies Record<string, () => readonly Row[] | Promise<readonly Row[]>>;

export default async function list(what: keyof typeof LISTS | undefined): Promise<number> {
  for (const title of what ? [what] : (["packs", "faults", "checks", "bots"] as const)) {
    const rows: readonly Row[] = await LISTS[title]();
    const width = Math.max(...rows.map(({ name }) => name.length));
    const lines = rows.map(({ name, description = "" }) => `${name.padEnd(width)}  ${description}`.trimEnd());
    print(what ? lines.join("\n") : `${title}:\n${lines.map((line) => `  ${line}\n`).join("")}`);
  }
  return EXIT_CODE.pass;
}

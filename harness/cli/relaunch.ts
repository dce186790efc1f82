/**
 * A JavaScript bot runs in threads of this process, and the kernel can only fence a whole one. So the command starts
 * itself again inside the fence, where its reports and its temporary folder are all that it can write to.
 */
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readdirSync, rmdirSync } from "node:fs";
import { constants } from "node:os";
import { fenced, fenceFor, IS_INSIDE } from "../drivers/surroundings/kernel-fence.ts";
import { StateDir } from "../run/state-dir.ts";
import { chooseBot } from "./bot-spec.ts";
import type { Flags } from "./flags.ts";
import { SIGNALS } from "./interrupt.ts";
import { outFolder, readConfig } from "./settings.ts";

/** Whether the folder is there now. If it cannot be made, writing the report says why. */
function isMade(folder: string): boolean {
  try {
    mkdirSync(folder, { recursive: true });
    return true;
  } catch {
    return false;
  }
}

/** The exit code of the command inside the fence, or nothing if it is to run here. */
export async function relaunchFenced(flags: Flags): Promise<number | undefined> {
  if (process.env[IS_INSIDE]) {
    // However the outer command ends, even by SIGKILL.
    process.once("disconnect", () => process.kill(process.pid, "SIGKILL")).channel?.unref();
    return undefined;
  }
  const config = await readConfig(flags).catch(() => undefined);
  const bot = config && (await chooseBot(flags, config).catch(() => undefined));
  // With no bot to run, the command says what is wrong.
  if (!config || !bot) return undefined;
  const { spec, file } = bot;
  const fence = file && (spec.driver === "fake-timers" || spec.driver === "direct") ? fenceFor(spec) : "none";
  if (fence !== "kernel" && fence !== "kernel-files") return undefined;

  const scratch = new StateDir();
  const out = [outFolder(flags, config)].filter(isMade);
  const [program, ...args] = fenced([process.execPath, ...process.execArgv, ...process.argv.slice(1)], {
    writable: [scratch.path, ...out],
    keepsNetwork: fence === "kernel-files",
  });
  const env = { ...process.env, TMPDIR: scratch.path, [IS_INSIDE]: "1" };
  const inner = spawn(program, args, { env, stdio: ["inherit", "inherit", "inherit", "ipc"] });
  for (const signal of SIGNALS) process.on(signal, () => inner.kill(signal));
  const [code, signal] = (await once(inner, "exit")) as [number | null, NodeJS.Signals];
  scratch.remove();
  for (const folder of out) if (readdirSync(folder).length === 0) rmdirSync(folder);
  return code ?? 128 + constants.signals[signal];
}

import { syncBuiltinESMExports } from "node:module";
import { scopes } from "../bot-process.ts";
import { patchClocks } from "./clocks.ts";
import { patchFence } from "./fence.ts";
import { patchFileTimes } from "./file-times.ts";
import { patchFiles } from "./files.ts";
import { rememberGlobals } from "./globals.ts";
import { patchHttpAgents } from "./http-agents.ts";
import { patchJobs } from "./jobs.ts";
import { Patcher } from "./patcher.ts";
import { patchProcess } from "./process.ts";
import { patchRandomness } from "./randomness.ts";
import { patchSockets } from "./sockets.ts";
import { patchJournal } from "./sqlite.ts";
import { patchTimers } from "./timers.ts";
import { patchUndici } from "./undici.ts";

const PATCHES = [
  patchTimers,
  patchClocks,
  patchRandomness,
  // Before the jobs, so that a path is looked at when its job runs.
  patchFiles,
  patchFileTimes,
  patchJobs,
  patchJournal,
  patchProcess,
  patchHttpAgents,
  patchUndici,
  patchSockets,
  patchFence,
];

const patcher = new Patcher();
const holders = new Set<object>();
let putBack = (): void => {};

/** Undoes what a life of the bot did to the globals. */
export function resetGlobals(): void {
  putBack();
}

/** Installs the sandbox in this thread until every holder has called the function that it was given. */
export function holdSandbox(): () => void {
  if (holders.size === 0) {
    for (const patch of PATCHES) patch(patcher);
    syncBuiltinESMExports();
    putBack = rememberGlobals();
  }
  const holder = {};
  holders.add(holder);
  return () => {
    if (!holders.delete(holder) || holders.size > 0) return;
    patcher.restore();
    syncBuiltinESMExports();
    scopes.disable();
  };
}

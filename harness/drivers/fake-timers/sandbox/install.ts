import { syncBuiltinESMExports } from "node:module";
import { scopes } from "../scope.ts";
import { patchClocks } from "./clocks.ts";
import { patchFence } from "./fence.ts";
import { patchHttpAgents } from "./http-agents.ts";
import { patchJobs } from "./jobs.ts";
import { Patcher } from "./patcher.ts";
import { patchProcess } from "./process.ts";
import { patchRandomness } from "./randomness.ts";
import { patchSockets } from "./sockets.ts";
import { patchTimers } from "./timers.ts";
import { patchUndici } from "./undici.ts";

const PATCHES = [
  patchTimers,
  patchClocks,
  patchRandomness,
  patchJobs,
  patchProcess,
  patchHttpAgents,
  patchUndici,
  patchSockets,
  patchFence,
];

const patcher = new Patcher();
const holders = new Set<object>();

/** Installs the sandbox in this thread until every holder has called the function that it was given. */
export function holdSandbox(): () => void {
  if (holders.size === 0) {
    for (const patch of PATCHES) patch(patcher);
    syncBuiltinESMExports();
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

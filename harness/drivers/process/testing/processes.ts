import { spawnSync } from "node:child_process";

export const READY = `echo '{"fillproof":"ready"}'`;

/** A zombie is dead: in a container there may be nothing to reap it. */
export function isAlive(pid) {
  return /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", String(pid)], { encoding: "utf8" }).stdout);
}

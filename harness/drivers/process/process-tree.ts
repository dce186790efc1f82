/** A command and everything it starts, as one thing that can be killed. */
import { type ChildProcessWithoutNullStreams, spawn, spawnSync } from "node:child_process";

/**
 * The command runs in a process group of its own, beside a guard that waits on a pipe from us. However we end,
 * by SIGKILL or as a terminated thread too, the pipe closes and the guard kills the group.
 */
const GUARDED = '(read _ <&3; kill -s KILL 0) >/dev/null 2>&1 & exec "$@" 3<&-';

export function startTree(command: readonly string[], env: NodeJS.ProcessEnv): ChildProcessWithoutNullStreams {
  return spawn("/bin/sh", ["-c", GUARDED, "sh", ...command], {
    env,
    detached: true,
    stdio: ["pipe", "pipe", "pipe", "pipe"],
  });
}

function signal(target: number, name: NodeJS.Signals): void {
  try {
    process.kill(target, name);
  } catch {
    // It has ended by itself.
  }
}

/** Descendants that have left the group, as a supervisor's workers do. */
function straysOf(group: number): number[] {
  const { stdout } = spawnSync("ps", ["-A", "-o", "pid=", "-o", "ppid=", "-o", "pgid="], { encoding: "utf8" });
  const rows = Array.from((stdout ?? "").matchAll(/(\d+) +(\d+) +(\d+)/g), ([, pid, parent, groupId]) => ({
    pid: Number(pid),
    parent: Number(parent),
    inGroup: Number(groupId) === group,
  }));
  const tree = new Set(rows.filter(({ inGroup }) => inGroup));
  for (const { pid } of tree) for (const row of rows) if (row.parent === pid) tree.add(row);
  return [...tree].filter(({ inGroup }) => !inGroup).map(({ pid }) => pid);
}

/** Call it once: afterwards the group's number is free for a stranger to take. */
export function killTree({ pid }: ChildProcessWithoutNullStreams): void {
  if (pid === undefined) return;
  // Frozen first, so that the bot does nothing more while its descendants are listed.
  signal(-pid, "SIGSTOP");
  for (const stray of straysOf(pid)) signal(stray, "SIGKILL");
  signal(-pid, "SIGKILL");
}

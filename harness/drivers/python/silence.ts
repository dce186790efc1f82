/** How long a process has kept us waiting by its own doing. On a busy machine, most of a silence is a wait for a core. */
import { readdirSync, readFileSync } from "node:fs";

/** Only Linux tells; elsewhere it is 0. */
export function waitedForCoreMs(pid: number | undefined): number {
  try {
    const threads = readdirSync(`/proc/${pid}/task`);
    const waitsNs = threads.map((id) =>
      Number(readFileSync(`/proc/${pid}/task/${id}/schedstat`, "utf8").split(" ")[1]),
    );
    return waitsNs.reduce((sum, ns) => sum + ns, 0) / 1e6;
  } catch {
    return 0;
  }
}

/** Counting ticks, not reading a clock, keeps a suspended laptop from looking like a bot that spins. */
export class Silence {
  ms = 0;
  private waitedMs: number | undefined;

  reset(): void {
    this.ms = 0;
    this.waitedMs = undefined;
  }

  /** `waitedMs` is all that the process has waited for a core since it began. */
  tick(tickMs: number, waitedMs: number): void {
    // A total that has fallen is another process's, or lacks a thread that has ended.
    this.ms += tickMs - Math.max(0, waitedMs - (this.waitedMs ?? waitedMs));
    this.waitedMs = waitedMs;
  }
}

/** Work that takes real time. Virtual time stands still for it, or every timeout would fire before a file is read. */
import { clearTimeout, setTimeout } from "node:timers";

// Taken before the sandbox replaces them.
const real = { setTimeout, clearTimeout };

export class RealWork {
  /** Why a rerun might differ. */
  unrepeatable: string | undefined;
  private readonly jobs: (() => Promise<void>)[] = [];
  private readonly holds = new Set<Promise<void>>();

  /** Jobs run one at a time, in order, and only while the bot is idle: the thread pool's races cannot show. */
  queue(job: () => Promise<void>): void {
    this.jobs.push(job);
  }

  /** For work whose end we can only guess. Time stands until the returned function is called, or `patienceMs` pass. */
  hold(reason: string, patienceMs: number): () => void {
    this.unrepeatable ??= reason;
    let release = (): void => {};
    const held = new Promise<void>((resolve) => {
      const timer = real.setTimeout(() => release(), patienceMs);
      release = () => {
        real.clearTimeout(timer);
        this.holds.delete(held);
        resolve();
      };
    });
    this.holds.add(held);
    return release;
  }

  /** What must end before the next timer may fire; undefined if nothing. */
  next(): Promise<void> | undefined {
    return this.jobs.shift()?.() ?? this.holds.values().next().value;
  }
}

import type { Connection } from "../../simulator/contract.ts";

/** A run's one lock. Like a lock on a file, it goes with the life that holds it, and a paused life keeps it. */
export class CopyLock {
  private holder: Connection | undefined;
  private waiters: { readonly life: Connection; readonly resolve: () => void }[] = [];

  take(life: Connection): Promise<void> {
    return new Promise((resolve) => {
      this.waiters.push({ life, resolve });
      this.handOn();
    });
  }

  /** Call when a life has ended. */
  handOn(): void {
    this.waiters = this.waiters.filter(({ life }) => life.open);
    if (!this.holder?.open) this.holder = this.waiters[0]?.life;
    for (const { life, resolve } of this.waiters) if (life === this.holder) life.whenAwake(resolve);
    this.waiters = this.waiters.filter(({ life }) => life !== this.holder);
  }
}

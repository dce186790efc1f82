/** A wait that doubles each time it is taken, up to a cap. */
export class DoublingDelay {
  private taken = 0;

  constructor(private readonly limits: { readonly firstDelayMs: number; readonly maxDelayMs: number }) {}

  /** The wait after so many earlier ones. */
  after(waits: number): number {
    return Math.min(this.limits.maxDelayMs, this.limits.firstDelayMs * 2 ** Math.min(waits, 64));
  }

  /** The wait that `take` would give. */
  get nextMs(): number {
    return this.after(this.taken);
  }

  take(): number {
    return this.after(this.taken++);
  }

  reset(): void {
    this.taken = 0;
  }
}

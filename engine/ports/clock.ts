import type { Answer } from "./venue.ts";

export interface Timer {
  cancel(): void;
}

export interface Clock {
  /** Milliseconds that only go forward. Readings from before a restart mean nothing after it. */
  monotonicMs(): number;
  /** Epoch milliseconds. It can jump either way. */
  wallMs(): number;
  after(delayMs: number, callback: () => void): Timer;
}

/** A number in [0, 1). */
export type Random = () => number;

export function sleep(clock: Clock, delayMs: number): Promise<void> {
  return new Promise((resolve) => clock.after(delayMs, resolve));
}

const TIMED_OUT = { ok: false, failure: { kind: "timeout" } } as const;

/** The call's answer, or a `timeout` failure if it takes longer. The request itself may still execute. */
export function within<T>(clock: Clock, timeoutMs: number, call: Promise<Answer<T>>): Promise<Answer<T>> {
  return new Promise((resolve, reject) => {
    const timer = clock.after(timeoutMs, () => resolve(TIMED_OUT));
    call.then(
      (answer) => {
        timer.cancel();
        resolve(answer);
      },
      (error: unknown) => {
        timer.cancel();
        reject(error);
      },
    );
  });
}

import type { Signal } from "../../simulator/signal.ts";

/** A started bot, in this process or behind a pipe. Its answers are checked by the caller, and may be promises. */
export interface RunningBot {
  onSignal(signal: Signal): unknown;
  positions?(): unknown;
  /** SIGTERM. The life ends when this returns, unless it has ended itself by then. */
  stop?(): unknown;
}

/** Calls into the bot, which may return, throw, resolve or reject. */
export function settle<T>(
  call: () => T | Promise<T>,
  onValue: (value: T) => void,
  onError: (error: unknown) => void,
): void {
  try {
    Promise.resolve(call()).then(onValue, onError);
  } catch (error) {
    onError(error);
  }
}

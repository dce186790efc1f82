/** Tells the bot's code from all the other code in this thread. */
import { type BotProcess, type Scope, scopes } from "./bot-process.ts";

let running: BotProcess | undefined;

export function setRunningBot(bot: BotProcess | undefined): void {
  running = bot;
}

export function botScope(): Scope | undefined {
  return scopes.getStore();
}

/** For our own use of what the sandbox replaces, in the middle of a call from the bot. */
export function outsideBot<T>(task: () => T): T {
  return scopes.run(undefined, task);
}

/**
 * A callback from something made before the run, such as a connection pool, has no scope though it may be
 * the bot's. Where a wrong guess would let a request out, all code counts as the bot's during a run.
 */
export function anyScope(): Scope | undefined {
  return scopes.getStore() ?? (running && { bot: running });
}

export function currentSignal(): string | undefined {
  return scopes.getStore()?.call?.signal;
}

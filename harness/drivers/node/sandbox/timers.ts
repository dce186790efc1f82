/** Every way to wait, on the run's fake clock. */
import timers from "node:timers";
import timerPromises from "node:timers/promises";
import type { BotProcess, Scope } from "../bot-process.ts";
import { MAX_DELAY_MS } from "../fake-clock.ts";
import { botScope } from "../scope.ts";
import type { Patcher } from "./patcher.ts";

/** Past this many immediates with no pause, each takes 1 ms: a loop that yields until the time is up must end. */
const FREE_IMMEDIATES = 1000;

const streaks = new WeakMap<BotProcess, { count: number; lastMs: number }>();

function immediateDelayMs(bot: BotProcess): number {
  const last = streaks.get(bot);
  const count = last && bot.uptimeMs - last.lastMs <= 1 ? last.count + 1 : 1;
  streaks.set(bot, { count, lastMs: bot.uptimeMs });
  return count > FREE_IMMEDIATES ? 1 : 0;
}

/** Node's rule. */
function timeoutDelayMs(delay: unknown): number {
  const delayMs = Number(delay);
  return delayMs >= 1 && delayMs <= MAX_DELAY_MS ? Math.trunc(delayMs) : 1;
}

function dozed({ bot }: Scope, delayMs: number): number {
  return bot.activity?.dozed(delayMs) ?? delayMs;
}

export function setBotTimer(scope: Scope, callback: () => void, delayMs: number, repeat = false): NodeJS.Timeout {
  const { clock, incarnation, activity } = scope.bot;
  const fire = (): void => {
    if (incarnation.alive && incarnation.connection.isPaused) {
      // On waking it fires once, however often it fell due, unless the bot has cleared it by then.
      clock.overdue.add(Number(handle));
      incarnation.connection.whenAwake(() => clock.overdue.delete(Number(handle)) && fire());
      return;
    }
    if (!repeat) activity?.timers.delete(handle);
    activity?.onTimer();
    if (incarnation.alive) scope.bot.resume(scope, callback);
    else clock.clear(handle);
  };
  const wait = repeat ? undefined : incarnation.waits.begin(delayMs);
  const cancel = (): void => {
    wait?.cancel();
    activity?.timers.delete(handle);
  };
  const handle = clock.set(repeat ? "setInterval" : "setTimeout", fire, delayMs, { cancel });
  activity?.timers.add(handle);
  handle.close = () => {
    clock.clear(handle);
    return handle;
  };
  return handle;
}

function wait(scope: Scope, delayMs: number, value: unknown, options: unknown): Promise<unknown> {
  const signal = (options as { signal?: AbortSignal } | undefined)?.signal;
  return new Promise((resolve, reject) => {
    const abort = (): void => {
      timer.close();
      const error = new Error("The operation was aborted", { cause: signal?.reason });
      reject(Object.assign(error, { name: "AbortError", code: "ABORT_ERR" }));
    };
    const finish = (): void => {
      signal?.removeEventListener("abort", abort);
      resolve(value);
    };
    const timer = setBotTimer(scope, finish, delayMs);
    if (signal?.aborted) abort();
    else signal?.addEventListener("abort", abort, { once: true });
  });
}

async function* ticks(scope: Scope, periodMs: number, value: unknown, options: unknown): AsyncGenerator<unknown> {
  for (let dueMs = scope.bot.uptimeMs + periodMs; ; dueMs += periodMs) {
    yield await wait(scope, Math.max(dueMs - scope.bot.uptimeMs, 0), value, options);
  }
}

export function patchTimers(patcher: Patcher): void {
  for (const target of [globalThis, timers]) {
    patcher.intercept(target, ["setTimeout", "setInterval", "setImmediate"], botScope, ({ scope, args, real }, key) => {
      const [callback, ...rest] = args;
      if (typeof callback !== "function") return real();
      const delayMs = key === "setImmediate" ? immediateDelayMs(scope.bot) : timeoutDelayMs(rest.shift());
      const call = (): void => callback.apply(handle, rest);
      const handle: NodeJS.Timeout =
        key === "setInterval"
          ? setBotTimer(scope, scope.bot.activity?.dozing(call, delayMs) ?? call, delayMs, true)
          : setBotTimer(scope, call, key === "setTimeout" ? dozed(scope, delayMs) : delayMs);
      return handle;
    });
    patcher.intercept(target, ["clearTimeout", "clearInterval", "clearImmediate"], botScope, ({ scope, args, real }) =>
      scope.bot.clock.owns(args[0]) ? scope.bot.clock.clear(args[0]) : real(),
    );
  }
  patcher.intercept(timerPromises, "setTimeout", botScope, ({ scope, args: [delay, value, options] }) =>
    wait(scope, dozed(scope, timeoutDelayMs(delay)), value, options),
  );
  patcher.intercept(timerPromises, "setInterval", botScope, ({ scope, args: [delay, value, options] }) =>
    ticks(scope, timeoutDelayMs(delay), value, options),
  );
  patcher.intercept(timerPromises, "setImmediate", botScope, ({ scope, args: [value, options] }) =>
    wait(scope, immediateDelayMs(scope.bot), value, options),
  );
  patcher.intercept(timerPromises.scheduler, ["wait", "yield"], botScope, ({ scope, args: [delay, options] }, key) =>
    wait(scope, key === "wait" ? timeoutDelayMs(delay) : immediateDelayMs(scope.bot), undefined, options),
  );
  patcher.intercept(AbortSignal, "timeout", botScope, ({ scope, args: [delay], real }) => {
    if (!Number.isInteger(delay) || Number(delay) < 0) return real();
    const controller = new AbortController();
    const abort = (): void =>
      controller.abort(new DOMException("The operation was aborted due to timeout", "TimeoutError"));
    setBotTimer(scope, abort, timeoutDelayMs(delay)).unref();
    return controller.signal;
  });
}

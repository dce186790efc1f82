/** Every way to read the time. The wall clock can be skewed by a fault; the others count from the life's start. */
import { botScope } from "../scope.ts";
import type { Patcher } from "./patcher.ts";

const NANOS_PER_MS = 1_000_000;

export function patchClocks(patcher: Patcher): void {
  const RealDate = Date;
  patcher.intercept(RealDate, "now", botScope, ({ scope }) => scope.bot.simulation.botWallMs());
  const BotDate = new Proxy(RealDate, {
    construct: (target, args, kind) =>
      Reflect.construct(target, args.length === 0 && botScope() ? [target.now()] : args, kind),
    apply: (target) => (botScope() ? new target(target.now()).toString() : target()),
  });
  patcher.replace(globalThis, "Date", BotDate);
  patcher.replace(RealDate.prototype, "constructor", BotDate);

  const { timeOrigin } = performance;
  patcher.intercept(performance, "now", botScope, ({ scope }) => scope.bot.uptimeMs);
  patcher.define(performance, "timeOrigin", {
    get() {
      const bot = botScope()?.bot;
      return bot ? bot.clock.wallMs() - bot.uptimeMs : timeOrigin;
    },
  });

  patcher.intercept(process, "uptime", botScope, ({ scope }) => scope.bot.uptimeMs / 1000);
  patcher.intercept(
    process.hrtime,
    "bigint",
    botScope,
    ({ scope }) => BigInt(scope.bot.uptimeMs) * BigInt(NANOS_PER_MS),
  );
  patcher.intercept(process, "hrtime", botScope, ({ scope, args }) => {
    const [seconds, nanos] = (args[0] as [number, number] | undefined) ?? [0, 0];
    const elapsedMs = scope.bot.uptimeMs - seconds * 1000 - nanos / NANOS_PER_MS;
    return [Math.floor(elapsedMs / 1000), Math.round((elapsedMs % 1000) * NANOS_PER_MS)];
  });
}

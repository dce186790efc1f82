/** The bot gets a process of its own: its environment, output, listeners and exit touch nothing of ours. */
import { Console } from "node:console";
import { readFileSync } from "node:fs";
import { parseEnv } from "node:util";
import { anyScope, botScope } from "../scope.ts";
import { callbackOf, type Patcher } from "./patcher.ts";

const LISTENER_METHODS = [
  ...["on", "once", "addListener", "prependListener", "prependOnceListener"],
  ...["off", "removeListener", "removeAllListeners"],
];

function callMethod(target: object, key: string, args: unknown[]): unknown {
  return Reflect.apply(Reflect.get(target, key), target, args);
}

function patchEnvironment(patcher: Patcher): void {
  let { env } = process;
  patcher.define(process, "env", {
    get: () => botScope()?.bot.env ?? env,
    set(value: NodeJS.ProcessEnv) {
      const bot = botScope()?.bot;
      if (bot) bot.env = value;
      else env = value;
    },
  });
  let { argv } = process;
  patcher.define(process, "argv", {
    get: () => botScope()?.bot.argv ?? argv,
    set(value: string[]) {
      const bot = botScope()?.bot;
      if (bot?.argv) bot.argv = value;
      else argv = value;
    },
  });
  patcher.intercept(process, "loadEnvFile", botScope, ({ scope: { bot }, args: [path = ".env"] }) => {
    for (const [name, value] of Object.entries(parseEnv(readFileSync(path as string, "utf8")))) bot.env[name] ??= value;
  });
}

function patchOutput(patcher: Patcher): void {
  patcher.intercept(console, Object.keys(Console.prototype), botScope, ({ scope, args }, key) =>
    callMethod(scope.bot.console, key, args),
  );
  for (const stream of ["stdout", "stderr"] as const) {
    patcher.intercept(process[stream], "write", botScope, ({ scope, args }) => {
      scope.bot.print(stream, Buffer.from(args[0] as string).toString());
      const callback = callbackOf(args);
      if (callback) process.nextTick(callback);
      return true;
    });
  }
  // Node gives many warnings once in a process, so they would show in one run and not in its rerun.
  patcher.intercept(process, "emitWarning", botScope, () => undefined);
}

function patchEndings(patcher: Patcher): void {
  const { pid } = process;
  patcher.define(process, "pid", { get: () => botScope()?.bot.pid ?? pid });
  patcher.intercept(process, ["exit", "reallyExit", "abort", "kill"], botScope, ({ scope, args }, key) => {
    const isOther = key === "kill" && Number(args[0]) !== process.pid;
    // Signal 0 only asks whether a process exists.
    if (key === "kill" && args[1] === 0 && scope.bot.isRunning(Number(args[0]))) return true;
    if (isOther) {
      if (args[1] !== 0) scope.bot.block("a signal to another process");
      throw Object.assign(new Error("kill ESRCH"), { code: "ESRCH", syscall: "kill" });
    }
    if (scope.bot.activity && key === "exit") scope.bot.incarnation.exit(Number(args[0] ?? process.exitCode ?? 0));
    scope.bot.incarnation.quit(`it called process.${key}(${key === "kill" ? "process.pid" : args.join(", ")})`);
    throw new Error(`process.${key}() has ended the bot`);
  });
  patcher.intercept(process, LISTENER_METHODS, botScope, ({ scope, args }, key) => {
    callMethod(scope.bot.events, key, args);
    return process;
  });
  // Taken here and not by a listener, since a test runner's own listener would fail its whole run.
  patcher.intercept(process, "emit", anyScope, ({ scope, args: [event, error, promise], real }) => {
    if (event !== "uncaughtException" && event !== "unhandledRejection") return real();
    scope.bot.uncaught(event, error, promise);
    return true;
  });
}

export function patchProcess(patcher: Patcher): void {
  patchEnvironment(patcher);
  patchOutput(patcher);
  patchEndings(patcher);
}

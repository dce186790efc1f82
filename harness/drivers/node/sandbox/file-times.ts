/** A file that the bot has changed bears the bot's time, not the machine's: "last retried" is often just a file's age. */
import fs, { type BigIntStats, type Stats } from "node:fs";
import { botScope, outsideBot } from "../scope.ts";
import { pathOf } from "./files.ts";
import { type Call, callbackOf, type Patcher } from "./patcher.ts";

const TIMES = ["mtime", "ctime", "birthtime"].flatMap((name) => [name, `${name}Ms`, `${name}Ns`]);

function inFormOf(real: unknown, name: string, wallMs: number): unknown {
  if (typeof real === "bigint") return BigInt(wallMs) * (name.endsWith("Ns") ? 1_000_000n : 1n);
  return typeof real === "number" ? wallMs : new Date(wallMs);
}

/** Most looks are only for whether the file is there, so a time counts as read when it is. */
function stat({ scope, args, real }: Call): unknown {
  const path = pathOf(args[0]);
  if (!path) return real();
  const timed = (stats: Stats | BigIntStats | undefined): unknown =>
    stats &&
    new Proxy(stats, {
      get(target, name) {
        const value: unknown = Reflect.get(target, name);
        if (typeof name !== "string" || value === undefined || !TIMES.includes(name)) return value;
        const wallMs = outsideBot(() => scope.bot.files.readTime(path));
        return wallMs === undefined ? value : inFormOf(value, name, wallMs);
      },
    });
  const callback = callbackOf(args);
  if (callback) return real([...args.slice(0, -1), (error: unknown, stats?: Stats) => callback(error, timed(stats))]);
  const result = real() as Stats | Promise<Stats>;
  return result instanceof Promise ? result.then(timed) : timed(result);
}

function setTimes({ scope, args, real }: Call): unknown {
  const result = real();
  const path = pathOf(args[0]);
  if (path) outsideBot(() => scope.bot.files.keepOwnTime(path));
  return result;
}

export function patchFileTimes(patcher: Patcher): void {
  for (const target of [fs, fs.promises]) {
    patcher.intercept(target, ["stat", "statSync", "lstat", "lstatSync"], botScope, stat);
    patcher.intercept(target, ["utimes", "utimesSync"], botScope, setTimes);
  }
}

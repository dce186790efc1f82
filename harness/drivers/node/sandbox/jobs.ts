/** Asynchronous file, compression and crypto calls become jobs, which run one at a time while time stands still. */
import crypto from "node:crypto";
import fs from "node:fs";
import type { FileHandle } from "node:fs/promises";
import zlib from "node:zlib";
import type { BotProcess, Scope } from "../bot-process.ts";
import { botScope } from "../scope.ts";
import { type Call, callbackOf, type Patcher, standIn } from "./patcher.ts";

/** How long to wait for a chunk, which never ends if its reader has paused. */
const ZLIB_PATIENCE_MS = 200;

const HANDLE_METHODS = [
  ...["appendFile", "chmod", "chown", "close", "datasync", "read", "readFile", "readv"],
  ...["stat", "sync", "truncate", "utimes", "write", "writeFile", "writev"],
] as const as readonly (keyof FileHandle)[];

function outsideJob(): Scope | undefined {
  const scope = botScope();
  return scope?.inJob ? undefined : scope;
}

/** A function with a `...Sync` twin does its work on another thread. */
function asynchronousNames(module: object): string[] {
  return Object.keys(module).filter((name) => `${name}Sync` in module && name !== "randomFill");
}

/** Writing from a stream takes as long as the stream does, which may need virtual time to pass. */
function takesStream(args: readonly unknown[]): boolean {
  return args.some((arg) => typeof arg === "object" && arg !== null && Symbol.asyncIterator in arg);
}

function promiseJob({ scope, args, real }: Call): unknown {
  if (!takesStream(args)) return scope.bot.job(real);
  scope.bot.work.unrepeatable ??= "the bot writes a file from a stream, which runs in real time";
  return real();
}

function callbackJob({ scope, args, real }: Call): unknown {
  const callback = callbackOf(args);
  if (!callback) return real();
  const { bot } = scope;
  bot
    .job(
      () =>
        new Promise<unknown[]>((resolve) => real([...args.slice(0, -1), (...results: unknown[]) => resolve(results)])),
    )
    .then(
      (results) => bot.resume(scope, () => callback(...results)),
      // Node throws on bad arguments at once. That moment has passed, so the callback is told.
      (error: unknown) => bot.resume(scope, () => callback(error)),
    );
  return undefined;
}

function adopt(handle: FileHandle, bot: BotProcess): FileHandle {
  const { close } = handle;
  bot.onEnd(() => close.call(handle).catch(() => undefined));
  for (const name of HANDLE_METHODS) Reflect.set(handle, name, standIn(handle[name] as object, outsideJob, promiseJob));
  return handle;
}

export function patchJobs(patcher: Patcher): void {
  for (const module of [fs, zlib, crypto])
    patcher.intercept(module, asynchronousNames(module), outsideJob, callbackJob);
  patcher.intercept(crypto, ["sign", "verify"], outsideJob, callbackJob);

  const promised = asynchronousNames(fs).filter((name) => name !== "open" && name !== "glob");
  patcher.intercept(fs.promises, promised, outsideJob, promiseJob);
  patcher.intercept(fs.promises, "open", outsideJob, ({ scope: { bot }, real }) =>
    bot.job(async () => adopt((await real()) as FileHandle, bot)),
  );

  const { subtle } = crypto.webcrypto;
  const subtleNames = Object.keys(Object.getPrototypeOf(subtle));
  patcher.intercept(subtle, subtleNames, outsideJob, promiseJob);

  const zlibStream = Object.getPrototypeOf(Object.getPrototypeOf(zlib.Gzip.prototype));
  patcher.intercept(zlibStream, "_transform", outsideJob, ({ scope, args, real }) => {
    const release = scope.bot.work.hold("the bot uses a zlib stream, which runs in real time", ZLIB_PATIENCE_MS);
    const done = (...results: unknown[]): void => {
      release();
      scope.bot.resume(scope, () => callbackOf(args)?.(...results));
    };
    return real([...args.slice(0, -1), done]);
  });
}

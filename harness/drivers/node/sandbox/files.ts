/** Turns each path that the bot names into that of the run's own copy, if it has or needs one. */
import fs from "node:fs";
import { fileURLToPath } from "node:url";
import { anyScope, botScope, outsideBot } from "../scope.ts";
import type { ShadowFiles } from "../shadow-files.ts";
import { type Call, callbackOf, type Patcher } from "./patcher.ts";

type Use = Extract<keyof ShadowFiles, `to${string}`>;

/** What each function does with its leading arguments. A hard link would let the real file be changed through it. */
const USES: readonly (readonly [uses: readonly (Use | undefined)[], names: readonly string[]])[] = [
  [["toRead"], ["exists", "openAsBlob", "realpath", "stat"]],
  [["toReadLink"], ["lstat", "readlink"]],
  [["toMakeTemporaryFolder"], ["mkdtemp"]],
  [["toList"], ["readdir", "opendir"]],
  [["toMakeFolder"], ["mkdir"]],
  [["toChange"], ["appendFile", "writeFile", "truncate", "chmod", "chown", "utimes"]],
  [["toChangeLink"], ["unlink", "rm", "rmdir", "lchmod", "lchown", "lutimes"]],
  [
    ["toRead", "toChange"],
    ["copyFile", "cp"],
  ],
  [
    ["toChangeLink", "toChangeLink"],
    ["rename", "link"],
  ],
  [[undefined, "toChangeLink"], ["symlink"]],
];

const { O_WRONLY, O_RDWR, O_CREAT, O_TRUNC, W_OK } = fs.constants;

function opensToChange(flags: unknown): boolean {
  if (typeof flags === "number") return (flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)) !== 0;
  return typeof flags === "string" && /[wa+]/.test(flags);
}

function opensToRead(flags: unknown): boolean {
  if (typeof flags === "number") return (flags & (O_WRONLY | O_TRUNC)) === 0;
  return typeof flags !== "string" || /r|a.*\+/.test(flags);
}

export function pathOf(arg: unknown): string | undefined {
  const path = arg instanceof URL ? fileURLToPath(arg) : Buffer.isBuffer(arg) ? arg.toString() : arg;
  return typeof path === "string" && path !== "" ? path : undefined;
}

function redirect({ scope, args, real }: Call, uses: readonly (Use | undefined)[]): unknown {
  const { files } = scope.bot;
  const redirected = args.map((arg, index) => {
    const use = uses[index];
    const path = use && pathOf(arg);
    return path ? outsideBot(() => files[use](path)) : arg;
  });
  return real(redirected);
}

function open(call: Call, key: string): unknown {
  const [file, second] = call.args;
  const flags = key.startsWith("open") ? second : (second as { flag?: string } | undefined)?.flag;
  const path = pathOf(file);
  if (path && opensToRead(flags)) call.scope.bot.files.noteRead(path);
  return redirect(call, [opensToChange(flags) ? "toChange" : "toRead"]);
}

function keepDescriptor({ scope: { bot }, args, real }: Call): unknown {
  const callback = callbackOf(args);
  if (!callback) return bot.openFiles.opened(real() as number);
  const keep = (error: unknown, descriptor: number): unknown =>
    callback(error, error ? undefined : bot.openFiles.opened(descriptor));
  return real([...args.slice(0, -1), keep]);
}

function close({ scope, args: [descriptor], real }: Call): unknown {
  scope.bot.openFiles.closed(descriptor as number);
  return real();
}

/** The real file may be on a disk that the kernel's fence has made read-only, but the bot will write to a copy. */
function access({ scope, args: [path, mode, ...rest], real }: Call): unknown {
  const args = typeof mode === "number" ? [path, mode & ~W_OK, ...rest] : [path, mode, ...rest];
  return redirect({ scope, self: undefined, args, real }, ["toRead"]);
}

/** Loggers such as pino write to the descriptors of the standard streams, and not to `process.stdout`. */
function write({ scope, args, real }: Call): unknown {
  const [descriptor, data] = args as [number, string];
  if (descriptor !== 1 && descriptor !== 2) return real();
  const bytes = Buffer.from(data);
  scope.bot.print(descriptor === 1 ? "stdout" : "stderr", bytes.toString());
  callbackOf(args)?.(null, bytes.length, data);
  return bytes.length;
}

/** A watcher would call the bot in real time, even after its run, when nothing fences it. */
function watch({ scope, args, real }: Call, key: string): unknown {
  const watcher = real() as fs.FSWatcher;
  scope.bot.onEnd(() => (key === "watch" ? watcher.close() : fs.unwatchFile(args[0] as string, callbackOf(args))));
  return watcher;
}

export function patchFiles(patcher: Patcher): void {
  for (const target of [fs, fs.promises]) {
    for (const [uses, names] of USES) {
      const both = names.flatMap((name) => [name, `${name}Sync`]);
      patcher.intercept(target, both, botScope, (call) => redirect(call, uses));
    }
    patcher.intercept(target, ["open", "openSync", "readFile", "readFileSync"], botScope, open);
    patcher.intercept(target, ["access", "accessSync"], botScope, access);
  }
  patcher.intercept(fs, ["open", "openSync"], botScope, keepDescriptor);
  patcher.intercept(fs, ["close", "closeSync"], anyScope, close);
  patcher.intercept(fs, ["write", "writeSync"], botScope, write);
  patcher.intercept(fs, ["watch", "watchFile"], botScope, watch);
}

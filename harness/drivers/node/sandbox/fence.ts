/** The ways out that are not TCP: datagrams, name lookups, and other processes and threads. */
import childProcess from "node:child_process";
import dgram from "node:dgram";
import dns from "node:dns";
import { isIP } from "node:net";
import workerThreads from "node:worker_threads";
import type { Scope } from "../bot-process.ts";
import { anyScope } from "../scope.ts";
import { type Call, callbackOf, type Patcher } from "./patcher.ts";
import { setBotTimer } from "./timers.ts";

export function refusal(scope: Scope, target: string, code: string): Error {
  scope.bot.block(target);
  return Object.assign(new Error(`fillproof refused ${target}: nothing may leave a bot under test`), { code });
}

function datagram({ scope, self, args }: Call<dgram.Socket>, key: string): unknown {
  // send(message, [offset, length,] port, address), connect(port, address) and bind(port, address) all end alike.
  const rest = key === "send" ? args.slice(1) : args;
  const port = rest.findLast((arg) => typeof arg === "number") ?? 0;
  const host = rest.find((arg) => typeof arg === "string") ?? "localhost";
  const error = refusal(scope, `udp://${host}:${port}`, "ECONNREFUSED");
  const callback = callbackOf(args);
  // A datagram that nobody asks about is simply lost, as it would be on a network.
  if (key === "bind" || (key === "connect" && !callback)) setBotTimer(scope, () => self.emit("error", error), 1);
  else if (callback) setBotTimer(scope, () => callback(error), 1);
  return key === "bind" ? self : undefined;
}

function query({ scope, args, real }: Call, key: string): unknown {
  const name = String(args[0]);
  // These are answered with no query, and an allowed port needs them.
  if (key === "lookup" && (isIP(name) || name === "localhost")) return real();
  const error = refusal(scope, `a DNS query for ${name}`, "ENOTFOUND");
  const callback = callbackOf(args);
  if (!callback) return new Promise((_, reject) => setBotTimer(scope, () => reject(error), 1));
  setBotTimer(scope, () => callback(error), 1);
  return undefined;
}

function spawn({ scope, args: [command] }: Call): never {
  const line = typeof command === "string" ? command : (command as { file?: string } | undefined)?.file;
  // Only the program: its arguments may hold secrets.
  const program = String(line)
    .split(/\s+/)
    .find((word) => !word.includes("="));
  throw refusal(scope, `a child process (${program})`, "EACCES");
}

export function patchFence(patcher: Patcher): void {
  patcher.intercept(dgram.Socket.prototype, ["send", "connect", "bind"], anyScope, datagram);
  for (const target of [dns, dns.promises, dns.Resolver.prototype, dns.promises.Resolver.prototype]) {
    const names = Object.getOwnPropertyNames(target).filter((name) => /^(lookup|resolve|reverse)/.test(name));
    patcher.intercept(target, names, anyScope, query);
  }
  const starters = ["spawn", "spawnSync", "exec", "execSync", "execFile", "execFileSync", "fork"];
  patcher.intercept(childProcess, starters, anyScope, spawn);
  patcher.intercept(childProcess.ChildProcess.prototype, "spawn", anyScope, spawn);
  patcher.intercept(process, "execve", anyScope, spawn);
  const Worker = new Proxy(workerThreads.Worker, {
    construct(target, args, kind) {
      const scope = anyScope();
      if (scope) throw refusal(scope, "a worker thread", "EACCES");
      return Reflect.construct(target, args, kind);
    },
  });
  patcher.replace(workerThreads, "Worker", Worker);
}

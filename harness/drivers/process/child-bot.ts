import type { ChildProcessWithoutNullStreams } from "node:child_process";
import type { Readable } from "node:stream";
import { setImmediate as nextTurn, setTimeout as sleep } from "node:timers/promises";
import type { Signal } from "../../../simulator/signal.ts";
import type { Incarnation } from "../../run/incarnation.ts";
import type { RunningBot } from "../../run/session.ts";
import { linesOf } from "./lines.ts";
import { killTree, startTree } from "./process-tree.ts";
import { type FromBot, type Ready, readLine, type ToBot } from "./protocol.ts";

/** How long the last output of a process that has exited is waited for. A daemon it left may hold the pipes open. */
const DRAIN_MS = 1_000;

export interface ChildOptions {
  readonly command: readonly string[];
  readonly env: NodeJS.ProcessEnv;
  readonly incarnation: Pick<Incarnation, "claim" | "print" | "die">;
  /** Called before anything that the process does is acted on. */
  readonly onActivity: () => void;
  readonly onReady: (bot: RunningBot, ready: Ready) => void;
}

interface Waiter {
  resolve(value: unknown): void;
  reject(error: Error): void;
}

/** One life of a bot that is a process. */
export class ChildBot {
  /** Resolves once the process is gone. */
  readonly ended: Promise<void>;
  private readonly child: ChildProcessWithoutNullStreams;
  private readonly calls = new Map<number, Waiter>();
  private readonly beliefs: Waiter[] = [];
  private callCount = 0;
  private isReady = false;
  private isKilled = false;

  constructor(private readonly options: ChildOptions) {
    const child = startTree(options.command, options.env);
    this.child = child;
    // A bot that has closed its input is reported by its exit, or by the calls it never answers.
    child.stdin.on("error", () => {});
    const drained = Promise.all([this.listen(child.stdout, "stdout"), this.listen(child.stderr, "stderr")]);
    this.ended = new Promise<string>((resolve) => {
      child.on("error", (error) => resolve(`it could not be started (${error.message})`));
      child.on("exit", (code, signal) => resolve(signal ? `it was ended by ${signal}` : `it exited with code ${code}`));
    }).then(async (how) => {
      this.kill();
      await Promise.race([drained, sleep(DRAIN_MS, undefined, { ref: false })]);
      for (const stream of child.stdio) stream?.destroy();
      options.onActivity();
      options.incarnation.die(how);
    });
  }

  kill(): void {
    if (!this.isKilled) killTree(this.child);
    this.isKilled = true;
  }

  private async listen(input: Readable, stream: "stdout" | "stderr"): Promise<void> {
    const { incarnation, onActivity } = this.options;
    for await (const line of linesOf(input)) {
      onActivity();
      const message = stream === "stdout" ? readLine(line) : undefined;
      if (message === undefined) incarnation.print(stream, line);
      else {
        const breach = typeof message === "string" ? message : this.hear(message);
        if (breach) incarnation.die(breach);
        // A returned claim travels by promise, and must be on record before a later claim on the next line.
        await nextTurn();
      }
    }
  }

  /** Acts on a message, or returns how it breaks the protocol. */
  private hear(message: FromBot): string | undefined {
    const { incarnation, onReady } = this.options;
    if (message.fillproof === "ready") {
      if (this.isReady) return "it said ready twice";
      this.isReady = true;
      const positions = message.positions ? () => this.askPositions() : undefined;
      onReady({ onSignal: (signal) => this.call(signal), positions }, message);
    } else if (message.fillproof === "claim") incarnation.claim(message.signal, message.claim);
    else if (message.fillproof === "positions") {
      const waiter = this.beliefs.shift();
      if (!waiter) return "it gave its positions without being asked";
      waiter.resolve(message.positions);
    } else {
      const waiter = this.calls.get(message.call);
      if (!waiter) return `it answered call ${message.call}, which is not under way`;
      this.calls.delete(message.call);
      if (message.fillproof === "return") waiter.resolve(message.claim);
      else waiter.reject(Object.assign(new Error(message.message), { stack: undefined }));
    }
    return undefined;
  }

  private call(signal: Signal): Promise<unknown> {
    const call = ++this.callCount;
    this.send({ fillproof: "signal", call, signal });
    return new Promise((resolve, reject) => this.calls.set(call, { resolve, reject }));
  }

  private askPositions(): Promise<unknown> {
    this.send({ fillproof: "positions" });
    return new Promise((resolve, reject) => this.beliefs.push({ resolve, reject }));
  }

  private send(message: ToBot): void {
    this.child.stdin.write(`${JSON.stringify(message)}\n`);
  }
}

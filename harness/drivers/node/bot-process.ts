import { AsyncLocalStorage } from "node:async_hooks";
import { Console } from "node:console";
import { EventEmitter } from "node:events";
import { Writable } from "node:stream";
import type { Random } from "../../../engine/ports/index.ts";
import type { Simulation } from "../../../simulator/contract.ts";
import type { BlockedOutcome } from "../../../simulator/history.ts";
import { readError } from "../../run/bot-answers.ts";
import type { Incarnation } from "../../run/incarnation.ts";
import { BlockedList } from "../surroundings/blocked-list.ts";
import type { FakeClock } from "./fake-clock.ts";
import { createNetwork, type Network, type NetworkOptions } from "./network.ts";
import { OpenFiles } from "./open-files.ts";
import type { Activity } from "./program/activity.ts";
import { Ports } from "./program/ports.ts";
import type { RealWork } from "./real-work.ts";
import type { ShadowFiles } from "./shadow-files.ts";

export interface Scope {
  readonly bot: BotProcess;
  /** The `onSignal` call that this code descends from. Its `signal` is cleared when it returns. */
  readonly call?: { signal: string | undefined };
  /** Inside a job of real work, whose own use of files must not queue behind it. */
  readonly inJob?: boolean;
}

/** Whose code is running, however many awaits deep it is. */
export const scopes = new AsyncLocalStorage<Scope | undefined>();

export interface ProcessOptions extends NetworkOptions {
  readonly incarnation: Incarnation;
  readonly simulation: Simulation;
  readonly clock: FakeClock;
  readonly work: RealWork;
  readonly files: ShadowFiles;
  readonly random: Random;
  readonly allowPorts: readonly number[];
  /** Those of all copies that are running. */
  readonly processes: ReadonlyMap<Incarnation, BotProcess>;
  readonly makeEnv: () => NodeJS.ProcessEnv;
  /** Set for a file that is started as `node FILE` starts it. */
  readonly program: string | undefined;
  /** Set for a program that decides for itself. */
  readonly activity: Activity | undefined;
}

const REAL_PID = process.pid;

/** What an operating system would hold for one life of the bot, and take away when it ends. */
export class BotProcess {
  readonly incarnation: Incarnation;
  readonly simulation: Simulation;
  readonly clock: FakeClock;
  readonly work: RealWork;
  readonly files: ShadowFiles;
  readonly random: Random;
  readonly network: Network;
  readonly bornMs: number;
  /** Stands in for `process` as an emitter. */
  readonly events = new EventEmitter();
  readonly openFiles = new OpenFiles();
  readonly ports = new Ports();
  readonly activity: Activity | undefined;
  /** Of a program. Another bot sees ours. */
  argv: string[] | undefined;
  private readonly blocked: BlockedList;
  private readonly cleanups: (() => void)[] = [];
  private madeEnv: NodeJS.ProcessEnv | undefined;
  private madeConsole: Console | undefined;

  constructor(private readonly options: ProcessOptions) {
    this.incarnation = options.incarnation;
    this.simulation = options.simulation;
    this.clock = options.clock;
    this.work = options.work;
    this.files = options.files;
    this.random = options.random;
    this.activity = options.activity;
    if (options.program) {
      const words = this.env.FILLPROOF_ARGS?.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? [];
      this.argv = [process.execPath, options.program, ...words.map((word) => word.replace(/(["'])(.*?)\1/g, "$2"))];
    }
    this.bornMs = options.clock.monotonicMs();
    this.blocked = new BlockedList(options.incarnation, options.simulation);
    this.network = createNetwork(this, options);
  }

  get uptimeMs(): number {
    return this.clock.monotonicMs() - this.bornMs;
  }

  /** Each copy has its own, since a bot may write it in a lock file. */
  get pid(): number {
    return REAL_PID + this.incarnation.copy - 1;
  }

  isRunning(pid: number): boolean {
    return [...this.options.processes.values()].some((bot) => bot.pid === pid);
  }

  get env(): NodeJS.ProcessEnv {
    this.madeEnv ??= this.options.makeEnv();
    return this.madeEnv;
  }

  set env(env: NodeJS.ProcessEnv) {
    this.madeEnv = env;
  }

  get console(): Console {
    const sink = (stream: "stdout" | "stderr"): Writable =>
      new Writable({
        write: (chunk: Buffer, _encoding, done) => {
          this.print(stream, chunk.toString());
          done();
        },
      });
    this.madeConsole ??= new Console({ stdout: sink("stdout"), stderr: sink("stderr"), colorMode: false });
    return this.madeConsole;
  }

  print(stream: "stdout" | "stderr", text: string): void {
    this.incarnation.print(stream, text.replace(/\r?\n$/, ""));
  }

  /** Lists a target as not reached. With no outcome, it was refused. */
  block(target: string, outcome?: BlockedOutcome): void {
    this.blocked.add(target, outcome);
  }

  mayReach(host: string | null | undefined, port: unknown): boolean {
    const isLoopback = /^(localhost|127\.0\.0\.1|::1|\[::1\])$/i.test(host || "localhost");
    return this.incarnation.alive && isLoopback && this.options.allowPorts.includes(Number(port));
  }

  /** Calls back into the bot from the event loop, unless it has crashed since. */
  resume(scope: Scope, callback: () => void): void {
    const { alive, connection } = this.incarnation;
    if (!alive) return;
    if (connection.isPaused) {
      connection.whenAwake(() => this.resume(scope, callback));
      return;
    }
    try {
      scopes.run(scope, callback);
    } catch (error) {
      this.uncaught("uncaughtException", error);
    }
  }

  /** As in Node: the bot's own listener may take it, and otherwise it ends the process. */
  uncaught(event: "uncaughtException" | "unhandledRejection", error: unknown, promise?: unknown): void {
    if (!this.incarnation.alive) return;
    try {
      const handled = scopes.run(
        { bot: this },
        () =>
          (event === "unhandledRejection" && this.events.emit(event, error, promise)) ||
          this.events.emit("uncaughtException", error, event),
      );
      if (!handled) this.fail(error);
    } catch (listenerError) {
      this.fail(listenerError);
    }
  }

  /** An exception ends only one run of a program that a scheduler starts again. */
  private fail(error: unknown): void {
    if (this.activity?.isScheduled) {
      const { stack, message } = readError(error);
      this.print("stderr", stack ?? message);
      this.incarnation.exit(1);
    } else this.incarnation.fail(error);
  }

  /** Runs real work in its turn. If the bot crashes first, the work is not begun and the promise never settles. */
  job<T>(start: () => T | Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.work.queue(async () => {
        if (!this.incarnation.alive) return;
        try {
          resolve(await scopes.run({ bot: this, inJob: true }, start));
        } catch (error) {
          reject(error);
        }
      });
    });
  }

  /** For what the operating system would close. */
  onEnd(cleanup: () => void): void {
    this.cleanups.push(cleanup);
  }

  end(): void {
    for (const cleanup of this.cleanups.splice(0)) cleanup();
    this.openFiles.closeAll();
  }
}

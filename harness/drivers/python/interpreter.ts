import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { constants } from "node:os";
import { join } from "node:path";
import type { Fence } from "../../../reports/report.ts";
import { packagePath } from "../../../scenarios/package-path.ts";
import { type Command, fenced } from "../surroundings/kernel-fence.ts";
import { type FromPython, MARK, type Start, type ToPython, type Turn } from "./protocol.ts";
import { Silence, waitedForCoreMs } from "./silence.ts";

export interface InterpreterOptions {
  readonly command: string;
  readonly ownFolder: string;
  readonly env: NodeJS.ProcessEnv;
  readonly fence: Fence;
  /** Fork each life from one process that has its imports done, instead of starting a new interpreter. */
  readonly fork: boolean;
  /** The real time that the bot may take over one turn, less any that it waits for a core. */
  readonly watchdogMs: number;
}

/** The interpreter will not finish its turn. `detail` is what it last wrote to its raw standard error. */
export interface Gone {
  readonly gone: string;
  readonly detail: string;
  readonly spins?: true;
}

const WATCHDOG_TICKS = 20;
const DETAIL_CHARACTERS = 4000;
const PYTHON_HOME = packagePath("harness/drivers/python/runtime");

function describeExit(status: number): string {
  const signal = Object.entries(constants.signals).find(([, number]) => number === -status)?.[0];
  return signal ? `the interpreter was killed by ${signal}` : `the interpreter exited with status ${status}`;
}

/** The bot's own frames from a dump by Python's `faulthandler`, which escapes all that is not ASCII. */
function botFrames(dump: string): string {
  const frames = dump
    .replace(/\\x(\w{2})|\\u(\w{4})/g, (_, short, long) => String.fromCharCode(Number.parseInt(short ?? long, 16)))
    .split("\n")
    .filter((line) => /^ +File /.test(line) && !line.includes(PYTHON_HOME));
  return frames.length > 0 ? ["Its threads stood at (most recent call first):", ...frames].join("\n") : "";
}

/** The Python process, one life of the bot at a time. */
export class Interpreter {
  private child: ChildProcessWithoutNullStreams | undefined;
  private closed: Promise<void> = Promise.resolve();
  /** Set from the start of a life until its process is known to have ended. */
  private incarnation: { pid?: number; ended?: () => void } | undefined;
  private lastEnd: Gone = { gone: "the interpreter is not running", detail: "" };
  private waiter: ((turn: Turn | Gone) => void) | undefined;
  private watchdog: NodeJS.Timeout | undefined;
  private readonly silence = new Silence();
  private hasAskedForStacks = false;
  private stderr = "";

  constructor(private readonly options: InterpreterOptions) {}

  get pid(): number | undefined {
    return this.incarnation?.pid;
  }

  /** Starts a life, and gives its first turn. */
  start(start: Start): Promise<Turn | Gone> {
    this.stderr = "";
    this.incarnation = {};
    this.child ??= this.spawn();
    this.watchdog = setInterval(() => this.watch(), this.options.watchdogMs / WATCHDOG_TICKS);
    return this.exchange({ start });
  }

  exchange(message: ToPython): Promise<Turn | Gone> {
    if (!this.incarnation) return Promise.resolve(this.lastEnd);
    this.silence.reset();
    this.hasAskedForStacks = false;
    this.child?.stdin.write(`\n${MARK}${JSON.stringify(message)}\n`);
    return new Promise((resolve) => {
      this.waiter = resolve;
    });
  }

  /** Ends the life at once: no `finally` or `atexit` of the bot's runs, and no buffer of its is flushed. */
  async kill(): Promise<void> {
    const { incarnation } = this;
    if (!incarnation) return;
    await new Promise<void>((resolve) => {
      incarnation.ended = resolve;
      if (incarnation.pid === undefined) this.child?.kill("SIGKILL");
      else signalProcess(incarnation.pid, "SIGKILL");
    });
  }

  async close(): Promise<void> {
    await this.kill();
    this.child?.kill("SIGKILL");
    await this.closed;
  }

  private spawn(): ChildProcessWithoutNullStreams {
    const { command, ownFolder, env, fence, fork } = this.options;
    const python: Command = [command, "-B", join(PYTHON_HOME, "run_bot.py"), ownFolder, ...(fork ? ["--fork"] : [])];
    const openings = { writable: [ownFolder], keepsNetwork: fence === "kernel-files" };
    const [program, ...args] = fence === "language" ? python : fenced(python, openings);
    // The fourth pipe is never written to. Python watches for its end, which comes even if this process is killed.
    const child = spawn(program, args, { env, stdio: ["pipe", "pipe", "pipe", "pipe"], windowsHide: true });
    let unfinished = "";
    child.stdout.setEncoding("utf8").on("data", (chunk: string) => {
      const lines = chunk.split("\n");
      lines[0] = unfinished + lines[0];
      unfinished = lines.pop() as string;
      for (const line of lines) this.read(line);
    });
    child.stderr.setEncoding("utf8").on("data", (chunk: string) => {
      this.stderr = (this.stderr + chunk).slice(-DETAIL_CHARACTERS);
    });
    // A write to a process that has just died fails, and its end is reported below.
    child.stdin.on("error", () => undefined);
    this.closed = new Promise((resolve) => {
      const end = (reason: string): void => {
        resolve();
        if (this.child !== child) return;
        this.child = undefined;
        this.endIncarnation(reason);
      };
      child.on("error", (error) => end(`${command} could not be started (${error.message})`));
      child.on("close", (status, signal) => {
        // How the fence reports a program that it could not run.
        if (status === 126 || status === 127) end(`${command} could not be started`);
        else end(describeExit(signal ? -constants.signals[signal] : (status ?? 1)));
      });
    });
    return child;
  }

  private read(line: string): void {
    if (!line.startsWith(MARK)) return;
    let message: FromPython;
    try {
      message = JSON.parse(line.slice(MARK.length));
    } catch {
      // Cut short by a kill.
      return;
    }
    if ("ops" in message) this.answer(message);
    else if ("exited" in message) this.endIncarnation(describeExit(message.exited));
    else if (this.incarnation) this.incarnation.pid = message.pid;
  }

  private watch(): void {
    if (!this.waiter) return;
    const { watchdogMs } = this.options;
    this.silence.tick(watchdogMs / WATCHDOG_TICKS, waitedForCoreMs(this.incarnation?.pid ?? this.child?.pid));
    if (this.silence.ms < watchdogMs) return;
    if (!this.hasAskedForStacks) {
      this.hasAskedForStacks = true;
      // Python answers this signal with its threads' stacks.
      if (this.incarnation?.pid !== undefined && process.platform !== "win32")
        signalProcess(this.incarnation.pid, "SIGUSR2");
      return;
    }
    const gone = `it spins: ${watchdogMs / 1000} s of real time passed with no sleep, wait or call`;
    this.answer({ gone, detail: botFrames(this.stderr), spins: true });
  }

  private answer(turn: Turn | Gone): void {
    const { waiter } = this;
    this.waiter = undefined;
    waiter?.(turn);
  }

  private endIncarnation(reason: string): void {
    clearInterval(this.watchdog);
    this.incarnation?.ended?.();
    this.incarnation = undefined;
    this.lastEnd = { gone: reason, detail: this.stderr.trim() };
    this.answer(this.lastEnd);
  }
}

function signalProcess(pid: number, signal: NodeJS.Signals): void {
  try {
    process.kill(pid, signal);
  } catch (error) {
    // It has just ended by itself, and that news is on its way.
    if ((error as NodeJS.ErrnoException).code !== "ESRCH") throw error;
  }
}

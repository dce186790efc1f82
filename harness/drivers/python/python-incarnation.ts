import { setImmediate } from "node:timers/promises";
import type { Timer } from "../../../engine/ports/index.ts";
import type { Simulation } from "../../../simulator/contract.ts";
import type { VirtualClock } from "../../../simulator/virtual-clock.ts";
import type { RunningBot } from "../../run/session.ts";
import type { Listening } from "../service/first-signal.ts";
import type { Sender } from "../service/sender.ts";
import { BlockedList } from "../surroundings/blocked-list.ts";
import type { Gone } from "./interpreter.ts";
import { Logins } from "./logins.ts";
import { OpenPorts } from "./open-ports.ts";
import { type LinkOptions, PackageLink } from "./package-link.ts";
import type { Moment, News, Op, PythonError, Request, Turn, TurnEvent } from "./protocol.ts";

/** In units of work. */
const WORK = { start: 150, import: 10, turn: 0.2, sleep: 0.1, operation: 1.5 };

const HEARD_LATER = new Set<Op["op"]>(["return", "throw", "ready", "script", "listening", "written", "closed"]);

/** What the lives of one run have shown of the bot, beyond the history. */
export interface Observations {
  /** `importing` until a file with `on_signal` has been imported. */
  kind?: "script" | "importing" | "signals";
  supports?: unknown;
  unrepeatable?: string;
  /** How it ended, if not by our hand. */
  error?: PythonError;
  exit?: { readonly status: number };
  gone?: Gone;
  isCutOff?: boolean;
  imports?: number;
  listening?: Listening;
}

export interface PythonIncarnationOptions extends Omit<LinkOptions, "logins"> {
  readonly simulation: Simulation;
  /** It is a script that ends by itself, so that an exception ends only one of its runs. */
  readonly isScheduled: boolean;
  readonly imports: number;
  readonly clock: VirtualClock;
  readonly seen: Observations;
  /** Set for a service. */
  readonly sender: Sender | undefined;
}

/** One life of a Python bot: it takes in what Python did in its turn, and gathers what Python is to hear next. */
export class PythonIncarnation {
  readonly bot: Promise<RunningBot>;
  private readonly link: PackageLink;
  private readonly blocked: BlockedList;
  private readonly asked = new Map<number, { resolve(value: unknown): void; reject(error: unknown): void }>();
  private onReady: (bot: RunningBot) => void = () => undefined;
  private events: TurnEvent[] = [];
  private readonly ports = new OpenPorts((event) => this.events.push(event));
  private requests = 0;
  private alarm: { readonly atMs: number; readonly timer: Timer } | undefined;
  private lastWait: { readonly atMs: number; readonly wait: Timer } | undefined;
  private isWoken = false;

  constructor(private readonly options: PythonIncarnationOptions) {
    const { simulation, incarnation } = options;
    this.link = new PackageLink({ ...options, logins: new Logins(simulation, incarnation.connection) });
    this.blocked = new BlockedList(options.incarnation, options.simulation);
    this.bot = new Promise((resolve) => {
      this.onReady = resolve;
    });
  }

  get isOver(): boolean {
    return !this.options.incarnation.alive;
  }

  get isDue(): boolean {
    return (this.isWoken || this.events.length > 0) && !this.options.incarnation.connection.isPaused;
  }

  get moment(): Moment {
    const { simulation } = this.options;
    return { nowMs: simulation.now(), wallMs: simulation.botWallMs() };
  }

  /** `peers` are the process ids of the other copies. With any, time moves only when the driver says so. */
  takeNews(peers: readonly number[]): News {
    const { events } = this;
    this.events = [];
    this.isWoken = false;
    const { clock, pace } = this.options;
    const { nowMs, wallMs } = this.moment;
    const quietUntilMs = peers.length > 0 ? nowMs : (clock.nextAt() ?? nowMs);
    return { nowMs, wallMs, events, quietUntilMs, dozeStepMs: pace.dozeStepMs(), peers };
  }

  async absorb(turn: Turn | Gone): Promise<void> {
    const { incarnation, seen, relativize } = this.options;
    if ("gone" in turn) {
      seen.gone = { ...turn, detail: relativize(turn.detail) };
      if (turn.detail) incarnation.print("stderr", seen.gone.detail);
      return incarnation.die(turn.gone);
    }
    seen.imports = (seen.imports ?? 0) + turn.imports;
    for (const op of turn.ops) {
      if (this.isOver) return;
      this.apply(op);
      // The session hears of these through promises, and must have done so before anything later is recorded.
      if (HEARD_LATER.has(op.op)) await setImmediate();
    }
    this.options.pace.spend(turn.sleeps * WORK.sleep + turn.operations * WORK.operation + WORK.turn);
    this.setAlarm(turn.wakeAtMs);
    this.awaitLast(turn.lastWakeAtMs);
  }

  private apply(op: Op): void {
    const { incarnation, seen, simulation, clock, relativize } = this.options;
    switch (op.op) {
      case "slept":
        incarnation.waits.begin(op.untilMs - simulation.now());
        clock.after(op.untilMs - simulation.now(), () => undefined);
        clock.step();
        break;
      case "step":
        incarnation.connection.step("before-sync");
        this.isWoken = true;
        break;
      case "call":
        this.link.call(op, (outcome) => this.events.push({ type: "answer", id: op.id, ...outcome }));
        break;
      case "listening":
        this.onListening(op);
        break;
      case "written":
      case "closed":
        this.ports.take(op);
        break;
      case "importing":
        seen.kind = "importing";
        break;
      case "script":
        seen.kind = "script";
        this.options.pace.spend(WORK.start + this.options.imports * WORK.import);
        if (!this.options.sender) this.serve({ onSignal: () => undefined });
        break;
      case "ready":
        seen.kind = "signals";
        seen.supports = op.supports;
        this.serve({
          onSignal: (signal) => this.ask({ type: "signal", signal }),
          positions: op.hasPositions ? () => this.ask({ type: "positions" }) : undefined,
        });
        break;
      case "return":
        this.asked.get(op.id)?.resolve(op.value);
        break;
      case "throw":
        this.asked.get(op.id)?.reject(this.describe(op.error));
        break;
      case "claim":
        incarnation.claim(op.signal, op.value);
        break;
      case "note":
        incarnation.note(relativize(op.message));
        break;
      case "print":
        incarnation.print(op.stream, relativize(op.text));
        break;
      case "blocked":
        this.blocked.add(relativize(op.target), op.outcome);
        break;
      case "unrepeatable":
        seen.unrepeatable ??= op.reason;
        break;
      case "exception":
        incarnation.record({ type: "exception", ...this.describe(op.error) });
        break;
      case "fail":
        seen.error = { ...op.error, ...this.describe(op.error) };
        if (!this.options.isScheduled) incarnation.fail(seen.error);
        else {
          for (const line of seen.error.stack.split("\n")) incarnation.print("stderr", line);
          incarnation.exit(1);
        }
        break;
      case "exit":
        seen.exit = { status: op.status };
        if (seen.kind === "script" && !this.options.sender) incarnation.exit(op.status);
        else incarnation.quit(`it exited with status ${op.status}`);
    }
  }

  private onListening({ port, routes }: Listening): void {
    const { sender, seen, incarnation, simulation } = this.options;
    seen.listening ??= { port, routes };
    if (!sender) incarnation.note(`Its server on port ${port} only seems to listen`);
    else if (sender.callsOn(port)) this.serve(sender.botBehind(this.ports.doorTo(port), incarnation, simulation));
  }

  private serve(bot: RunningBot): void {
    this.onReady({ ...bot, stop: () => this.ask({ type: "stop" }) });
  }

  private describe({ message, stack }: PythonError): { message: string; stack: string } {
    const { relativize } = this.options;
    return { message: relativize(message), stack: relativize(stack) };
  }

  private ask(request: Request): Promise<unknown> {
    const id = ++this.requests;
    this.events.push({ ...request, id });
    return new Promise((resolve, reject) => this.asked.set(id, { resolve, reject })).finally(() =>
      this.asked.delete(id),
    );
  }

  /** The run is not over while a thread is still to wake, though another polls in the meantime. */
  private awaitLast(atMs: number | null): void {
    if (atMs === this.lastWait?.atMs) return;
    const { incarnation, simulation } = this.options;
    this.lastWait?.wait.cancel();
    this.lastWait = atMs === null ? undefined : { atMs, wait: incarnation.waits.begin(atMs - simulation.now()) };
  }

  private setAlarm(atMs: number | null): void {
    if (atMs === this.alarm?.atMs) return;
    this.alarm?.timer.cancel();
    this.alarm = undefined;
    if (atMs === null) return;
    const timer = this.options.clock.after(atMs - this.options.simulation.now(), () => {
      this.alarm = undefined;
      this.isWoken = true;
    });
    this.alarm = { atMs, timer };
  }
}

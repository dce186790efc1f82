import type { Timer } from "../../engine/ports/index.ts";
import type { Cell } from "../../scenarios/cell.ts";
import type { Simulation, SimulationOptions } from "../../simulator/contract.ts";
import type { Signal } from "../../simulator/signal.ts";
import { createSimulation } from "../../simulator/simulation.ts";
import { isMeantAsClaim, readBelief, readError } from "./bot-answers.ts";
import type { Progress, Run, RunOptions } from "./driver.ts";
import { Incarnation, type RunRecorder } from "./incarnation.ts";
import { RUN_LIMITS } from "./limits.ts";
import { Overtime } from "./overtime.ts";
import { Pace } from "./pace.ts";
import { PacedClock } from "./real-time/paced-clock.ts";
import { type Delivery, feedSignals } from "./signal-feed.ts";
import { Waits } from "./waits.ts";

/** A crash that repeats with no downtime would otherwise stop time, and the bot would be blamed for spinning. */
const CRASH_LOOP_PAUSE_MS = 100;

/** A script that ends by itself is started again at each whole minute. */
const SCHEDULE_MS = 60_000;

/** A started bot, in this process or behind a pipe. Its answers are checked here, and may be promises. */
export interface RunningBot {
  onSignal(signal: Signal): unknown;
  positions?(): unknown;
}

/** A driver's part in a run. */
interface Host {
  /** Starts one life. Signals wait until it gives the bot; throwing or rejecting ends the run. */
  start(incarnation: Incarnation, simulation: Simulation, pace: Pace): RunningBot | Promise<RunningBot>;
  /** Called once when a life is over, by a crash or the end of the run; perhaps from inside the bot's own call. */
  stop?(incarnation: Incarnation): void;
}

export interface SessionOptions extends Omit<SimulationOptions, "world">, RunOptions {
  readonly cell: Cell;
  readonly host: Host;
  readonly onDone?: () => void;
}

/**
 * One run, for every driver: it feeds signals to the bot, restarts it after crashes, and moves through
 * the fault and settling phases. It only sets timers; the driver makes the clock go until `done`.
 */
export class Session {
  readonly simulation: Simulation;
  done = false;
  private readonly pace: Pace;
  private isOver: ((progress: Progress) => boolean) | undefined;
  private readonly recorder: RunRecorder;
  private readonly signalIds = new Set<string>();
  private readonly timers: Timer[];
  private incarnation: Incarnation | undefined;
  private bot: RunningBot | undefined;
  private lives = 0;
  private hasExited = false;
  private crashedAt: number | undefined;
  private restart: Timer | undefined;
  /** Due while the bot was down or starting. */
  private waiting: Delivery[] = [];
  /** Handed to this life, and not yet returned. */
  private readonly pending = new Set<Delivery>();
  private readonly claimed = new Set<string>();
  /** Set while the run goes on past its `settle`. */
  private overtime: { readonly budget: Overtime; readonly look: Timer } | undefined;

  constructor(private readonly options: SessionOptions) {
    const { cell, clock } = options;
    const simulation = createSimulation({ world: cell.world, ...options });
    this.simulation = simulation;
    this.isOver = options.stopRule?.();
    this.pace = new Pace(simulation, cell.dozeMs, () => this.endIfOver());
    this.recorder = {
      record: (event) => {
        if (event.type === "claim") this.claimed.add(event.signal);
        simulation.record(event);
      },
      die: (reason) => this.die(reason),
      exit: (status) => this.exit(status),
      signalIds: this.signalIds,
      outputCharacters: 0,
    };
    this.timers = [
      clock.after(0, () => this.start()),
      feedSignals(cell.signals, simulation, clock, (delivery) => this.deliver(delivery)),
      clock.after(cell.durationMs, () => this.heal()),
      clock.after(cell.durationMs + cell.settleMs, () => this.endOrGoOn()),
    ];
  }

  get run(): Run {
    return { history: this.simulation.history, steps: this.simulation.steps(), effort: this.pace };
  }

  /** The life under way; none while the bot is down. */
  get currentIncarnation(): Incarnation | undefined {
    return this.incarnation;
  }

  /** Ends the run because the bot cannot go on. */
  die(reason: string): void {
    if (this.done) return;
    this.simulation.record({ type: "died", reason });
    this.finish();
  }

  /** For a driver to call after each timer that it fires. */
  onTimer(): void {
    if (!this.overtime?.budget.spend(this.hasSilentCall())) return;
    this.overtime.look.cancel();
    this.incarnation?.note("The run ends before all of the bot's timers have run out, since it also polls");
    this.askBelief();
  }

  private start(): void {
    if (this.restart) this.simulation.record({ type: "restart" });
    this.restart = undefined;
    const connection = this.simulation.connect((downtimeMs) => this.crash(downtimeMs));
    const incarnation = new Incarnation(
      ++this.lives,
      connection,
      this.recorder,
      new Waits(() => this.simulation.now()),
    );
    this.incarnation = incarnation;
    settle(
      () => this.options.host.start(incarnation, this.simulation, this.pace),
      (bot) => {
        if (!incarnation.alive) return;
        if (typeof bot?.onSignal !== "function") return incarnation.die("its default export must return { onSignal }");
        this.bot = bot;
        for (const delivery of this.waiting.splice(0)) this.deliver(delivery);
      },
      (error) => incarnation.fail(error),
    );
  }

  private deliver(delivery: Delivery): void {
    const { incarnation, bot } = this;
    if (!incarnation || !bot) {
      this.waiting.push(delivery);
      return;
    }
    const { id } = delivery.signal;
    this.signalIds.add(id);
    this.pending.add(delivery);
    incarnation.record({ type: "signal", signal: delivery.signal, delivery: delivery.delivery });
    incarnation.connection.step("signal");
    if (!incarnation.alive) return;
    settle(
      // A copy, so that a bot that changes its signal does not change the evidence.
      () => bot.onSignal({ ...delivery.signal }),
      (value) => {
        this.pending.delete(delivery);
        if (isMeantAsClaim(value)) incarnation.claim(id, value);
        incarnation.record({ type: "return", signal: id });
      },
      (error) => {
        this.pending.delete(delivery);
        incarnation.record({ type: "exception", signal: id, ...readError(error) });
      },
    );
  }

  private crash(downtimeMs: number): void {
    const again = new Map<string, Delivery>();
    for (const { signal } of this.pending) again.set(signal.id, { signal, delivery: "after-crash" });
    this.pending.clear();
    this.waiting = [...again.values(), ...this.waiting];
    this.endIncarnation();
    const now = this.simulation.now();
    const isLooping = now === this.crashedAt;
    this.crashedAt = now;
    const leastMs = this.options.isScheduled ? this.untilScheduledMs() : isLooping ? CRASH_LOOP_PAUSE_MS : 0;
    this.restart = this.options.clock.after(Math.max(downtimeMs, leastMs), () => this.start());
  }

  /**
   * A script that has traded and ends is one that a scheduler runs. While scouting, so is one that ends well after a
   * look at the terminal, since it may trade on a later look.
   */
  private exit(status: number): void {
    const { simulation, options, pace } = this;
    simulation.record({ type: "exit", status });
    this.endIncarnation();
    this.hasExited = true;
    const isScouted = options.cell.dozeMs !== undefined && status === 0 && pace.hasCalled;
    const isWanted = options.isScheduled || isScouted || simulation.history.some(({ type }) => type === "request");
    const delayMs = this.untilScheduledMs();
    if (isWanted && simulation.now() + delayMs < options.cell.durationMs) {
      this.timers.push(options.clock.after(delayMs, () => this.start()));
    }
  }

  private untilScheduledMs(): number {
    const everyMs = Math.ceil(Math.max(1, this.pace.dozeStepMs()) / SCHEDULE_MS) * SCHEDULE_MS;
    return everyMs - ((this.options.cell.world.startMs + this.simulation.now()) % everyMs);
  }

  /** From a timer, since the bot is in the middle of a call. */
  private endIfOver(): void {
    const { simulation, options, pace } = this;
    if (!this.isOver?.({ history: simulation.history, at: simulation.now(), work: pace.work })) return;
    this.isOver = undefined;
    this.timers.push(options.clock.after(0, () => this.finish()));
  }

  private heal(): void {
    this.simulation.heal();
    if (!this.restart) return;
    this.restart.cancel();
    this.start();
  }

  private hasSilentCall(): boolean {
    for (const { signal } of this.pending) if (!this.claimed.has(signal.id)) return true;
    return false;
  }

  /** A bot with no signals is never finished, and in real time its timers cannot be seen. */
  private endOrGoOn(): void {
    const { cell, clock } = this.options;
    const now = this.simulation.now();
    const budget = this.overtime?.budget ?? new Overtime(now);
    const waits = cell.signals.length > 0 && !(clock instanceof PacedClock) ? this.incarnation?.waits : undefined;
    const lookAt = waits && budget.nextLookAt(now, { waits, hasSilentCall: this.hasSilentCall() });
    if (lookAt === undefined) this.askBelief();
    else {
      this.overtime = { budget, look: clock.after(lookAt - now, () => this.endOrGoOn()) };
      this.timers.push(this.overtime.look);
    }
  }

  private askBelief(): void {
    this.overtime = undefined;
    const { incarnation, bot } = this;
    if (this.hasExited) this.finish();
    else if (!incarnation || !bot) this.die("it never finished starting");
    else if (!bot.positions) this.finish();
    else {
      this.timers.push(this.options.clock.after(RUN_LIMITS.beliefMs, () => this.die("positions() never returned")));
      settle(
        () => bot.positions?.(),
        (value) => {
          const positions = readBelief(value);
          if (typeof positions === "string") return incarnation.die(positions);
          incarnation.record({ type: "belief", positions });
          this.finish();
        },
        (error) => incarnation.fail(error),
      );
    }
  }

  private endIncarnation(): void {
    const { incarnation } = this;
    this.incarnation = undefined;
    this.bot = undefined;
    if (!incarnation) return;
    incarnation.connection.close();
    this.options.host.stop?.(incarnation);
  }

  private finish(): void {
    if (this.done) return;
    this.done = true;
    this.overtime = undefined;
    this.endIncarnation();
    this.restart?.cancel();
    for (const timer of this.timers) timer.cancel();
    this.simulation.end();
    this.options.onDone?.();
  }
}

/** Calls into the bot, which may return, throw, resolve or reject. */
function settle<T>(call: () => T | Promise<T>, onValue: (value: T) => void, onError: (error: unknown) => void): void {
  try {
    Promise.resolve(call()).then(onValue, onError);
  } catch (error) {
    onError(error);
  }
}

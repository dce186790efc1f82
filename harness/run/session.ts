import type { Timer } from "../../engine/ports/index.ts";
import type { Cell } from "../../scenarios/cell.ts";
import type { Simulation, SimulationOptions } from "../../simulator/contract.ts";
import type { Deployment } from "../../simulator/link/fault-targets.ts";
import { createSimulation } from "../../simulator/simulation.ts";
import { readBelief } from "./bot-answers.ts";
import { BotCopy, type Supervisor } from "./bot-copy.ts";
import { CopyLock } from "./copy-lock.ts";
import type { Progress, Run, RunOptions } from "./driver.ts";
import type { Incarnation } from "./incarnation.ts";
import { RUN_LIMITS } from "./limits.ts";
import { lastOrderedAt, Overtime } from "./overtime.ts";
import { Pace } from "./pace.ts";
import { PacedClock } from "./real-time/paced-clock.ts";
import { type RunningBot, settle } from "./running-bot.ts";
import { type Delivery, feedSignals } from "./signal-feed.ts";

export type { RunningBot };

/** A script that ends by itself is started again at each whole minute. */
const SCHEDULE_MS = 60_000;

/** A driver's part in a run. */
interface Host {
  /** Starts one life. Signals wait until it gives the bot; throwing or rejecting ends the run. */
  start(incarnation: Incarnation, simulation: Simulation, pace: Pace): RunningBot | Promise<RunningBot>;
  /** Called once when a life is over, by a crash or the end of the run; perhaps from inside the bot's own call. */
  stop?(incarnation: Incarnation): void;
  /** It can hold several lives at once, and holds back the timers of one that is paused. */
  readonly runsCopies?: boolean;
}

export interface SessionOptions extends Omit<SimulationOptions, "world" | "deploy">, RunOptions {
  readonly cell: Cell;
  readonly host: Host;
  readonly onDone?: () => void;
}

/**
 * One run, for every driver: it feeds signals to each copy of the bot, and moves through the fault and settling
 * phases. It only sets timers; the driver makes the clock go until `done`.
 */
export class Session {
  readonly simulation: Simulation;
  done = false;
  private readonly pace: Pace;
  private isOver: ((progress: Progress) => boolean) | undefined;
  private readonly supervisor: Supervisor;
  private readonly copies: BotCopy[] = [];
  private readonly timers: Timer[] = [];
  private lives = 0;
  private hasExited = false;
  /** Set while the run goes on past its `settle`. */
  private overtime: { readonly budget: Overtime; readonly look: Timer } | undefined;

  constructor(private readonly options: SessionOptions) {
    const { cell, clock, host } = options;
    const deploy = host.runsCopies ? (deployment: Deployment) => this.deploy(deployment) : undefined;
    const simulation = createSimulation({ world: cell.world, deploy, ...options });
    const lock = new CopyLock();
    this.simulation = simulation;
    this.isOver = options.stopRule?.();
    this.pace = new Pace(simulation, cell.dozeMs, () => this.endIfOver());
    this.supervisor = {
      simulation,
      shared: { signalIds: new Set(), claimed: new Set(), lock, outputCharacters: 0 },
      copies: this.copies,
      after: (delayMs, callback) => this.after(delayMs, callback),
      nextLifeNumber: () => ++this.lives,
      launch: (incarnation) => host.start(incarnation, simulation, this.pace),
      onLifeOver: (incarnation) => {
        host.stop?.(incarnation);
        if (!this.done) lock.handOn();
      },
      die: (reason, copy) => this.die(reason, copy),
      scheduledInMs: () => (options.isScheduled ? this.untilScheduledMs() : undefined),
      onExit: (status) => this.onExit(status),
    };
    // In a twin nothing goes wrong, and so the bot is alone.
    const count = host.runsCopies && options.twinDelayMs === undefined ? (cell.copies ?? 1) : 1;
    while (this.copies.length < count) this.addCopy();
    this.timers.push(feedSignals(cell.signals, simulation, clock, (delivery) => this.deliver(delivery)));
    this.after(cell.durationMs, () => this.heal());
    this.after(cell.durationMs + cell.settleMs, () => this.endOrGoOn());
  }

  get run(): Run {
    return { history: this.simulation.history, steps: this.simulation.steps(), effort: this.pace };
  }

  /** The life under way, of the oldest copy that has one; none while the bot is down. */
  get currentIncarnation(): Incarnation | undefined {
    return this.copies.find(({ incarnation }) => incarnation)?.incarnation;
  }

  /** Ends the run because the bot cannot go on. */
  die(reason: string, copy?: number): void {
    if (this.done) return;
    this.simulation.record({ type: "died", reason }, copy);
    this.finish();
  }

  /** For a driver to call after each timer that it fires. */
  onTimer(): void {
    if (!this.overtime?.budget.spend(this.hasSilentCall())) return;
    this.overtime.look.cancel();
    this.currentIncarnation?.note("The run ends before all of the bot's timers have run out, since it also polls");
    this.askBelief();
  }

  private after(delayMs: number, callback: () => void): Timer {
    const timer = this.options.clock.after(delayMs, callback);
    if (this.done) timer.cancel();
    this.timers.push(timer);
    return timer;
  }

  private addCopy(): BotCopy {
    const copy = new BotCopy(this.copies.length + 1, this.supervisor);
    this.copies.push(copy);
    this.after(0, () => {
      if (copy.number > 1) copy.record({ type: "copy", state: "started" });
      copy.start();
    });
    return copy;
  }

  private deploy({ copy, overlapMs, graceMs }: Deployment): number | undefined {
    const old = this.copies.find((each) => !each.isOutgoing && (copy ?? each.number) === each.number);
    if (!old || this.copies.length >= RUN_LIMITS.copies) return undefined;
    const heir = this.addCopy();
    old.makeWayFor(heir);
    this.after(overlapMs, () => old.retire(graceMs));
    return heir.number;
  }

  private deliver(delivery: Delivery): void {
    for (const copy of this.copies) if (!copy.isRetired) copy.deliver(delivery);
  }

  /**
   * A script that has traded and ends is one that a scheduler runs. While scouting, so is one that ends well after a
   * look at the terminal, since it may trade on a later look.
   */
  private onExit(status: number): number | undefined {
    const { simulation, options, pace } = this;
    this.hasExited = true;
    const isScouted = options.cell.dozeMs !== undefined && status === 0 && pace.hasCalled;
    const isWanted = options.isScheduled || isScouted || simulation.history.some(({ type }) => type === "request");
    const delayMs = this.untilScheduledMs();
    return isWanted && simulation.now() + delayMs < options.cell.durationMs ? delayMs : undefined;
  }

  private untilScheduledMs(): number {
    const everyMs = Math.ceil(Math.max(1, this.pace.dozeStepMs()) / SCHEDULE_MS) * SCHEDULE_MS;
    return everyMs - ((this.options.cell.world.startMs + this.simulation.now()) % everyMs);
  }

  /** From a timer, since the bot is in the middle of a call. */
  private endIfOver(): void {
    const { simulation, pace } = this;
    if (!this.isOver?.({ history: simulation.history, at: simulation.now(), work: pace.work })) return;
    this.isOver = undefined;
    this.after(0, () => this.finish());
  }

  private heal(): void {
    this.simulation.heal();
    for (const copy of this.copies) copy.startIfDown();
  }

  private hasSilentCall(): boolean {
    const { claimed } = this.supervisor.shared;
    for (const { pending } of this.copies) for (const { signal } of pending) if (!claimed.has(signal.id)) return true;
    return false;
  }

  /** The copy that speaks for the bot at the end: of those that are running, the last to have traded. */
  private activeCopy(): BotCopy | undefined {
    const running = this.copies.filter(({ bot }) => bot);
    if (running.length < 2) return running[0];
    const last = this.simulation.history.findLast(({ type }) => type === "request");
    return running.find(({ number }) => number === (last?.copy ?? 1)) ?? running[0];
  }

  /** A bot with no signals is never finished, and in real time its timers cannot be seen. */
  private endOrGoOn(): void {
    const { cell, clock } = this.options;
    const now = this.simulation.now();
    const budget = this.overtime?.budget ?? new Overtime(now);
    const running = this.copies.filter(({ bot }) => bot);
    const lives = running.length > 0 ? running : this.copies;
    const unfinished = { hasSilentCall: this.hasSilentCall(), orderedAt: lastOrderedAt(this.simulation.history) };
    const looksAt = (cell.signals.length > 0 && !(clock instanceof PacedClock) ? lives : []).flatMap(
      ({ incarnation }) => (incarnation && budget.nextLookAt(now, { ...unfinished, waits: incarnation.waits })) ?? [],
    );
    if (looksAt.length === 0) this.askBelief();
    else this.overtime = { budget, look: this.after(Math.max(...looksAt) - now, () => this.endOrGoOn()) };
  }

  private askBelief(): void {
    this.overtime = undefined;
    const { incarnation, bot } = this.activeCopy() ?? {};
    if (this.hasExited) this.finish();
    else if (!incarnation || !bot) this.die("it never finished starting");
    else if (!bot.positions) this.finish();
    else {
      this.after(RUN_LIMITS.beliefMs, () => this.die("positions() never returned"));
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

  private finish(): void {
    if (this.done) return;
    this.done = true;
    this.overtime = undefined;
    for (const copy of this.copies) copy.endLife();
    for (const timer of this.timers) timer.cancel();
    this.simulation.end();
    this.options.onDone?.();
  }
}

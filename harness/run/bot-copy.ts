import type { Timer } from "../../engine/ports/index.ts";
import type { Simulation } from "../../simulator/contract.ts";
import type { BotEvent } from "../../simulator/history.ts";
import { isMeantAsClaim, readError } from "./bot-answers.ts";
import { Incarnation, type RunRecorder, type RunShared } from "./incarnation.ts";
import { type RunningBot, settle } from "./running-bot.ts";
import type { Delivery } from "./signal-feed.ts";
import { Waits } from "./waits.ts";

/** A crash that repeats with no downtime would otherwise stop time, and the bot would be blamed for spinning. */
const CRASH_LOOP_PAUSE_MS = 100;

/** A supervisor starts a copy that gave way again after this long, twice as long each time in a row. */
const BACK_OFF = { firstMs: 2000, mostMs: 60_000 };

/** What a copy needs of its run. */
export interface Supervisor {
  readonly simulation: Simulation;
  readonly shared: RunShared;
  readonly copies: readonly BotCopy[];
  after(delayMs: number, callback: () => void): Timer;
  nextLifeNumber(): number;
  launch(incarnation: Incarnation): RunningBot | Promise<RunningBot>;
  onLifeOver(incarnation: Incarnation): void;
  die(reason: string, copy: number): void;
  /** For a bot that a scheduler runs: how long until it does next. */
  scheduledInMs(): number | undefined;
  /** A script has run to its end. Says how long until it is started again, if it is. */
  onExit(status: number): number | undefined;
}

/** One copy of the bot, through all its lives: it is handed signals, and started again when it goes down. */
export class BotCopy implements RunRecorder {
  readonly shared: RunShared;
  incarnation: Incarnation | undefined;
  bot: RunningBot | undefined;
  /** A deploy under way is to replace it. */
  isOutgoing = false;
  /** It has been told to stop, gets no more signals and is not started again. */
  isRetired = false;
  /** Handed to this life, and not yet returned. */
  readonly pending = new Set<Delivery>();
  /** Due while it was down or starting. */
  private waiting: Delivery[] = [];
  private restart: Timer | undefined;
  private crashedAt: number | undefined;
  private backOffMs = BACK_OFF.firstMs;
  private isStandingBy = false;
  /** Where in the history this life began. */
  private bornSeq = 0;

  constructor(
    readonly number: number,
    private readonly run: Supervisor,
  ) {
    this.shared = run.shared;
  }

  start(): void {
    const { run } = this;
    const { simulation } = run;
    if (this.isRetired) return;
    if (this.restart) this.record({ type: "restart" });
    this.restart?.cancel();
    this.restart = undefined;
    this.isStandingBy = false;
    this.bornSeq = simulation.history.length;
    const connection = simulation.connect((downtimeMs) => this.crash(downtimeMs), this.number);
    const incarnation = new Incarnation(run.nextLifeNumber(), connection, this, new Waits(() => simulation.now()));
    this.incarnation = incarnation;
    settle(
      () => run.launch(incarnation),
      (bot) => {
        if (!incarnation.alive) return;
        if (typeof bot?.onSignal !== "function") return incarnation.die("its default export must return { onSignal }");
        this.bot = bot;
        for (const delivery of this.waiting.splice(0)) this.deliver(delivery);
      },
      (error) => incarnation.fail(error),
    );
  }

  /** Cuts its downtime short. */
  startIfDown(): void {
    if (this.restart) this.start();
  }

  deliver(delivery: Delivery): void {
    const { incarnation, bot } = this;
    if (!incarnation || !bot) {
      this.waiting.push(delivery);
      return;
    }
    this.pending.add(delivery);
    incarnation.connection.whenAwake(() => this.call(incarnation, bot, delivery));
  }

  /** The heir first gets what this copy is not working on, or a close could reach it before the entry that it closes. */
  makeWayFor(heir: BotCopy): void {
    this.isOutgoing = true;
    for (const delivery of this.pending) if (!this.shared.signalIds.has(delivery.signal.id)) heir.deliver(delivery);
    this.handOver();
  }

  /** SIGTERM now, and SIGKILL after `graceMs`. */
  retire(graceMs: number): void {
    const { incarnation, bot } = this;
    this.isRetired = true;
    this.restart?.cancel();
    this.restart = undefined;
    if (!incarnation) {
      this.handOver();
      return;
    }
    this.record({ type: "copy", state: "told-to-stop" });
    this.run.after(graceMs, () => incarnation.alive && this.leave("killed"));
    incarnation.connection.whenAwake(() =>
      settle(
        () => bot?.stop?.(),
        () => incarnation.alive && this.leave("stopped"),
        (error) => incarnation.fail(error),
      ),
    );
  }

  endLife(): void {
    const { incarnation } = this;
    this.incarnation = undefined;
    this.bot = undefined;
    if (!incarnation) return;
    incarnation.connection.close();
    this.run.onLifeOver(incarnation);
    if (!this.isStandingBy) for (const other of this.run.copies) other.takeOverSoon();
  }

  record(event: BotEvent): void {
    if (event.type === "claim") this.shared.claimed.add(event.signal);
    this.run.simulation.record(event, this.number);
  }

  die(reason: string): void {
    this.run.die(reason, this.number);
  }

  exit(status: number): void {
    if (this.run.scheduledInMs() === undefined && this.givesWay(`it exited with status ${status}`, false)) return;
    this.record({ type: "exit", status });
    this.endLife();
    const delayMs = this.run.onExit(status);
    if (delayMs !== undefined) this.run.after(delayMs, () => this.start());
  }

  /** A second copy that finds the first one running is right to exit, or to throw before it has done anything. */
  givesWay(reason: string, isDeliberate: boolean): boolean {
    if (this.isRetired) {
      this.leave("stopped", reason);
      return true;
    }
    if (!this.run.copies.some((other) => other !== this && other.incarnation)) return false;
    if (!isDeliberate && this.hasWorked()) return false;
    this.record({ type: "copy", state: "gave-way", reason });
    this.isStandingBy = true;
    this.goDown(this.backOffMs);
    this.backOffMs = Math.min(2 * this.backOffMs, BACK_OFF.mostMs);
    return true;
  }

  private hasWorked(): boolean {
    return this.run.simulation.history
      .slice(this.bornSeq)
      .some(({ type, copy = 1 }) => copy === this.number && (type === "request" || type === "signal"));
  }

  /** The copy that it gave way to may be the one that has ended, and its signals are not to wait a minute for that. */
  private takeOverSoon(): void {
    if (!this.isStandingBy || !this.restart) return;
    this.restart.cancel();
    this.restart = this.run.after(BACK_OFF.firstMs, () => this.start());
  }

  private call(incarnation: Incarnation, bot: RunningBot, delivery: Delivery): void {
    const { id } = delivery.signal;
    this.shared.signalIds.add(id);
    incarnation.record({ type: "signal", signal: delivery.signal, delivery: delivery.delivery });
    incarnation.connection.step("signal");
    if (!incarnation.alive) return;
    settle(
      // A copy, so that a bot that changes its signal does not change the evidence.
      () => bot.onSignal({ ...delivery.signal }),
      (value) => {
        if (incarnation.alive) this.pending.delete(delivery);
        if (isMeantAsClaim(value)) incarnation.claim(id, value);
        incarnation.record({ type: "return", signal: id });
      },
      (error) => {
        if (incarnation.alive) this.pending.delete(delivery);
        incarnation.record({ type: "exception", signal: id, ...readError(error) });
      },
    );
  }

  private crash(downtimeMs: number): void {
    const now = this.run.simulation.now();
    const isLooping = now === this.crashedAt;
    this.crashedAt = now;
    this.goDown(Math.max(downtimeMs, this.run.scheduledInMs() ?? (isLooping ? CRASH_LOOP_PAUSE_MS : 0)));
  }

  private goDown(downtimeMs: number): void {
    this.abandonCalls();
    this.endLife();
    if (this.isOutgoing) this.handOver();
    if (!this.isRetired) this.restart = this.run.after(downtimeMs, () => this.start());
  }

  private leave(state: "stopped" | "killed", reason?: string): void {
    this.record({ type: "copy", state, ...(reason !== undefined && { reason }) });
    this.goDown(0);
  }

  /** A sender that gets no answer sends again. */
  private abandonCalls(): void {
    const again = new Map<string, Delivery>();
    for (const cut of this.pending) again.set(cut.signal.id, { ...cut, delivery: "after-crash" });
    this.pending.clear();
    this.waiting = [...again.values(), ...this.waiting];
  }

  /** What it never answered goes to the newest copy, unless that has it in hand. */
  private handOver(): void {
    const heir = this.run.copies.findLast(({ isRetired }) => !isRetired);
    if (!heir) return;
    const held = new Set([...heir.pending, ...heir.waiting].map(({ signal }) => signal.id));
    const unanswered = this.waiting.filter(({ signal }) => !held.has(signal.id));
    if (heir.bot) for (const delivery of unanswered) heir.deliver(delivery);
    else heir.waiting = [...unanswered, ...heir.waiting].sort((one, other) => one.place - other.place);
  }
}

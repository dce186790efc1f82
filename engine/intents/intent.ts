import type { Permit } from "../policy/breaker/breaker.ts";
import type { Clock, Timer } from "../ports/index.ts";
import type { Generation, IntentRecord } from "./record.ts";
import type { OpenIntent } from "./request.ts";
import type { IntentResult } from "./result.ts";
import { isUnsettled, placesOrder } from "./transition.ts";

/** A generation with what only this life of the process knows of it. Times are monotonic. */
export interface LiveGeneration {
  readonly intent: Intent;
  readonly generation: Generation;
  /** Its place among its intent's, from 1. */
  readonly ordinal: number;
  /** Undefined if it was first sent before a restart. */
  firstSentAtMs?: number;
  /** The restart, if it was last sent before it. */
  lastSentAtMs: number;
}

/** The first entry's terms, with what the members up to `place` have changed. */
export interface ChainTerms {
  readonly place: number;
  readonly terms: OpenIntent;
}

/** An entry, its replacements, and the intents that act on them. */
export class Chain {
  /** In the order they were submitted. */
  members: Intent[] = [];
  /** Its entries in that order, less old ones that came to nothing: an order can be replaced thousands of times. */
  entries: Intent[] = [];

  /** The terms as of a member that has ended, as have all before it. */
  settled: ChainTerms | undefined;
  /** Those still being worked on. */
  readonly live = new Set<Intent>();

  /** Takes in a new entry, or an old one that the broker has brought back to life. */
  enter(entry: Intent): void {
    if (this.entries.includes(entry)) return;
    const kept = this.entries.filter((other, at) => at === this.entries.length - 1 || !other.cameToNothing);
    this.entries = [...kept, entry].sort((a, b) => a.place - b.place);
  }

  forget(gone: ReadonlySet<Intent>): void {
    this.members = this.members.filter((member) => !gone.has(member));
    this.entries = this.entries.filter((entry) => !gone.has(entry));
    for (const [place, member] of this.members.entries()) member.place = place;
    this.settled = undefined;
  }

  wake(): void {
    for (const intent of this.live) intent.wake();
  }
}

/** An intent in memory: its record, and the means for its flow to wait for news. */
export class Intent {
  readonly generations: LiveGeneration[] = [];
  /** Its place in its chain. */
  place: number;
  /** What its caller was last told. */
  told: IntentResult | undefined;
  /** The caller's promise, until there is something to tell. */
  first: { readonly promise: Promise<IntentResult>; readonly resolve: (result: IntentResult) => void } | undefined;
  /** How many syncs had succeeded when it was admitted. Any later one has put it on disk. */
  admittedAtSync = -1;
  /** It has ended, but the journal will not take the ending. */
  unrecorded = false;
  permit: Permit | undefined;
  /** It will send no more, and waits for a later intent of its chain, so none may wait for it. */
  standsAside = false;
  /** The breaker hears of each intent once. */
  judged = false;
  /** A `duplicate` alert has been raised. */
  duplicated = false;
  doubtSinceMs: number | undefined;
  /** How many attempts had been made at the last back-off. */
  backedOffAt = 0;
  /** The bid and ask that came with the last requote. */
  requote: { readonly bid: number; readonly ask: number } | undefined;
  private resume: (() => void) | undefined;
  private timer: Timer | undefined;

  constructor(
    readonly record: IntentRecord,
    readonly chain: Chain,
    /** Monotonic, and before this life began if it was submitted in an earlier one. */
    readonly submittedAtMs: number,
  ) {
    this.place = chain.members.push(this) - 1;
    if (this.isEntry) chain.enter(this);
    if (!record.ending) chain.live.add(this);
  }

  get id(): string {
    return this.record.request.id;
  }

  /** Whether it adds risk. */
  get isEntry(): boolean {
    const { action } = this.record.request;
    return action === "open" || action === "replace";
  }

  /** Whether its caller has heard that it is in trouble, and it still is. One that comes out of its doubt is under way again. */
  get isStuck(): boolean {
    return this.told !== undefined && this.record.escalation !== undefined;
  }

  /** Whether it has ended, and every order of its own has a terminal record with nothing filled. */
  get cameToNothing(): boolean {
    const { ending, generations, resolvedUnits } = this.record;
    const isEmpty = (generation: Generation): boolean =>
      !isUnsettled(generation) && generation.orders.every(({ end, filledUnits }) => end && filledUnits === 0);
    return (
      ending !== undefined &&
      !resolvedUnits &&
      generations.every((generation) => !placesOrder(generation) || isEmpty(generation))
    );
  }

  /** Its first order that is in doubt or still working. */
  get unsettled(): LiveGeneration | undefined {
    return this.generations.find(({ generation }) => isUnsettled(generation));
  }

  /** Resolves on the next `wake`, or after the delay. Never, if a person has ended the intent under its flow. */
  wait(clock: Clock, delayMs = Infinity): Promise<void> {
    return new Promise((resolve) => {
      if (this.record.ending) return;
      this.resume = resolve;
      if (delayMs < Infinity) this.timer = clock.after(delayMs, () => this.wake());
    });
  }

  wake(): void {
    const { resume } = this;
    this.abandon();
    resume?.();
  }

  /** Leaves a waiting flow waiting for ever, to be collected. */
  abandon(): void {
    this.timer?.cancel();
    this.timer = undefined;
    this.resume = undefined;
  }
}

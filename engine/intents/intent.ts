import type { Permit } from "../breaker/breaker.ts";
import type { Clock, Timer } from "../ports/index.ts";
import type { IntentRecord, Leg } from "./record.ts";
import type { IntentResult } from "./result.ts";
import { isUnsettled } from "./transition.ts";

/** A leg with what only this life of the process knows of it. Times are monotonic. */
export interface LiveLeg {
  readonly intent: Intent;
  readonly leg: Leg;
  readonly generation: number;
  /** Undefined if it was first sent before a restart. */
  firstSentAtMs?: number;
  /** The restart, if it was last sent before it. */
  lastSentAtMs: number;
}

/** An entry, its replacements, and the intents that act on them. */
export class Chain {
  /** In the order they were submitted. */
  readonly members: Intent[] = [];
  readonly entries: Intent[] = [];
  /** Those still being worked on. */
  readonly live = new Set<Intent>();

  wake(): void {
    for (const intent of this.live) intent.wake();
  }
}

/** An intent in memory: its record, and the means for its flow to wait for news. */
export class Intent {
  readonly legs: LiveLeg[] = [];
  /** Its place in its chain. */
  readonly place: number;
  /** What its caller was last told. */
  told: IntentResult | undefined;
  /** The caller's promise, until there is something to tell. */
  first: { readonly promise: Promise<IntentResult>; readonly resolve: (result: IntentResult) => void } | undefined;
  permit: Permit | undefined;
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
    if (this.isEntry) chain.entries.push(this);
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

  /** Its first order that is in doubt or still working. */
  get unsettled(): LiveLeg | undefined {
    return this.legs.find(({ leg }) => isUnsettled(leg));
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

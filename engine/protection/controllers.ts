import { assert } from "../assert.ts";
import { reached } from "../coverage.ts";
import type { Intent, LiveGeneration } from "../intents/intent.ts";
import { keyOf } from "../intents/marks.ts";
import type { Register } from "../intents/register.ts";
import { isAccepted, isDenied, isInFlight } from "../intents/transition.ts";
import { DoublingDelay } from "../policy/retry/doubling.ts";
import { type Clock, type Journal, RETCODE, type Timer } from "../ports/index.ts";
import type { Settings } from "../settings.ts";
import { addWrite, type Controller, decide, LEVELS, pick, tidy } from "./controller.ts";

export const CONTROLLER_PREFIX = "levels/";
const STAMPS_PER_MS = 1000;
/** How long a modify in doubt is taken to be on its way, at a venue that promises no bound. */
const UNPROMISED_SETTLE_MS = 86_400_000;

type Identity = Pick<Controller, "kind" | "id" | "side">;

/** A reversal keeps a position's identifier, and a long's stop is no use to a short. */
export function controllerKey({ kind, id, side }: Identity): string {
  return `${CONTROLLER_PREFIX}${kind}/${id}/${side}`;
}

interface Parts {
  readonly clock: Clock;
  readonly journal: Pick<Journal, "put" | "remove">;
  readonly register: Register;
  readonly settings: Settings["reconcile"];
  readonly settleWithinMs: number | undefined;
  /** Reads the broker for a controller that is not settled, and that no modify holds. */
  readonly inspect: (controller: Controller) => Promise<void>;
}

/** Every controller, in memory and in the journal, with a timer for each that is not settled. */
export class Controllers {
  private readonly byKey = new Map<string, Controller>();
  private readonly watches = new Map<Controller, { readonly delay: DoublingDelay; timer?: Timer }>();
  private origin: number;
  private last = 0;

  constructor(private readonly parts: Parts) {
    this.origin = (parts.clock.wallMs() - parts.clock.monotonicMs()) * STAMPS_PER_MS;
  }

  /** The present, or so long from it. Each reading of the present is later than the one before. */
  stamp(inMs = 0): number {
    this.last = Math.max(this.last + 1, Math.round(this.origin + this.parts.clock.monotonicMs() * STAMPS_PER_MS));
    return this.last + Math.round(inMs * STAMPS_PER_MS);
  }

  /** Call with each stamp from the journal: the wall clock may have gone back since. */
  startAfter(stamp: number): void {
    this.origin += Math.max(0, stamp - this.stamp());
    this.last = Math.max(this.last, stamp);
  }

  restore(controller: Controller): void {
    this.byKey.set(controllerKey(controller), controller);
    for (const { sentAt, landsBy, state } of controller.writes) this.startAfter(state === "sent" ? sentAt : landsBy);
  }

  /** Call once all are restored. There is no knowing how long ago a write left, so its time starts again. */
  resume(): void {
    for (const controller of this.all()) {
      for (const write of controller.writes) if (write.state === "sent") write.landsBy = this.deadline(0);
      this.watch(controller);
    }
  }

  all(): Iterable<Controller> {
    return this.byKey.values();
  }

  find(identity: Identity): Controller | undefined {
    return this.byKey.get(controllerKey(identity));
  }

  create(identity: Identity, symbol: string): Controller {
    assert(!this.find(identity), "a position or order has one controller");
    const controller = { ...identity, symbol, ticket: identity.id, wishes: [], writes: [], span: {} };
    this.byKey.set(controllerKey(identity), controller);
    return controller;
  }

  holderOf({ holder }: Controller): Intent | undefined {
    const intent = holder === undefined ? undefined : this.parts.register.get(holder);
    return intent?.record.ending ? undefined : intent;
  }

  /** Call after every change that may call for a send. */
  save(controller: Controller): void {
    this.store(controller);
    if (this.find(controller) === controller) this.watch(controller);
  }

  store(controller: Controller): void {
    if (this.find(controller) !== controller) return;
    tidy(controller, ({ intent }) => {
      const asker = intent === undefined ? undefined : this.parts.register.get(intent);
      return !asker || asker.isEntry || asker.record.ending !== undefined;
    });
    this.parts.journal.put(controllerKey(controller), controller);
  }

  remove(controller: Controller | undefined): void {
    if (!controller || this.find(controller) !== controller) return;
    this.unwatch(controller);
    this.byKey.delete(controllerKey(controller));
    this.parts.journal.remove(controllerKey(controller));
  }

  /** Call as a modify's attempt is journalled, taken back or answered. */
  noteAttempt({ intent, generation, ordinal, lastSentAtMs }: LiveGeneration): void {
    const controller = generation.controller === undefined ? undefined : this.byKey.get(generation.controller);
    if (!controller) return;
    const key = keyOf(intent.id, ordinal);
    const write = controller.writes.find((one) => one.key === key);
    if (isDenied(generation)) {
      reached("a write is refused");
      controller.writes = controller.writes.filter((one) => one !== write);
    } else if (!write && isInFlight(generation)) {
      const levels = pick(generation.request as object, LEVELS);
      const landsBy = Number.MAX_SAFE_INTEGER;
      addWrite(controller, { intent: intent.id, key, levels, sentAt: this.stamp(), landsBy, state: "sent" });
    } else if (write?.state === "sent" && isAccepted(generation)) {
      write.state = generation.attempts.at(-1)?.code === RETCODE.NO_CHANGES ? "confirmed" : "accepted";
      write.landsBy = this.stamp();
    } else if (write?.state === "sent") {
      reached("a write is in doubt");
      const ageMs = this.parts.clock.monotonicMs() - lastSentAtMs;
      write.landsBy = isInFlight(generation) ? Number.MAX_SAFE_INTEGER : Math.max(this.stamp(), this.deadline(ageMs));
    }
    this.save(controller);
  }

  unwatch(controller: Controller): void {
    this.watches.get(controller)?.timer?.cancel();
    this.watches.delete(controller);
  }

  /** Those that a modify holds or has a wish in. */
  concerning({ id }: Intent): Controller[] {
    return [...this.all()].filter(({ holder, wishes }) => holder === id || wishes.some(({ intent }) => intent === id));
  }

  /** Whether a modify or an inspection is still to come for it. */
  isBusy(controller: Controller): boolean {
    return this.holderOf(controller) !== undefined || this.watches.has(controller);
  }

  private deadline(ageMs: number): number {
    return this.stamp((this.parts.settleWithinMs ?? UNPROMISED_SETTLE_MS) + 1 - ageMs);
  }

  private watch(controller: Controller): void {
    const { clock, settings, inspect } = this.parts;
    const step = decide(controller, this.stamp());
    if (step !== "settled") reached(step);
    const limits = { firstDelayMs: settings.maxDelayMs, maxDelayMs: settings.pollMs };
    const watch = this.watches.get(controller) ?? { delay: new DoublingDelay(limits) };
    watch.timer?.cancel();
    if (step === "send" || step === "watch") this.watches.set(controller, watch);
    else this.watches.delete(controller);
    if (!this.watches.has(controller) || this.holderOf(controller)) return;
    watch.timer = clock.after(step === "send" ? 0 : watch.delay.nextMs, () => {
      if (step === "watch") watch.delay.take();
      void inspect(controller);
    });
  }
}

import type { Random, TradeOptions, TradeRequest } from "../../engine/ports/index.ts";
import type { BotLife } from "../link/bot-life.ts";
import type { FaultTargets } from "../link/fault-targets.ts";
import { randomStream } from "../random.ts";
import type { Signal } from "../signal.ts";
import { SignalTokens } from "../signal-token.ts";
import { ArmedFault, type Target } from "./armed-fault.ts";
import { COPY_FAULTS, KIND_BY_NAME } from "./catalogue.ts";
import { CrashPoints } from "./crash-points.ts";
import { seconds } from "./decisions.ts";
import type { FaultKind, ValuesOf } from "./define.ts";
import type { Fault } from "./fault.ts";
import { crash, pause } from "./kinds/process.ts";
import type { ReadPlan, TradePlan } from "./plan.ts";
import { isReplacedInTwin } from "./twin.ts";

function sortedFields(fields: object): string {
  return Object.entries(fields)
    .filter(([, value]) => value !== undefined)
    .sort()
    .join();
}

function behaviourOf({ fault }: ArmedFault): FaultKind["behaviour"] {
  return KIND_BY_NAME.get(fault.kind)?.behaviour ?? {};
}

/** The faults of a run, in the order listed. It shows each request and signal to those aimed at it. */
export class FaultSchedule {
  readonly crashes: CrashPoints;
  private count = 0;
  private readonly onRequests: ArmedFault[] = [];
  private readonly onSignals: ArmedFault[] = [];
  private readonly pauses: ArmedFault[] = [];
  /** Episodes whose time has come before the fault that they wait for. */
  private overdue: ArmedFault[] = [];
  /** Episodes that have struck every account. */
  private readonly general = new Set<ArmedFault>();
  private firedIds: Set<string> | undefined;
  private twins: Map<string, number> | undefined;
  private readonly announced: string[] = [];
  private tokens: SignalTokens | undefined;

  /** `targets` are the first account's, and `accounts` gives those of all that are open. */
  constructor(
    private readonly targets: FaultTargets,
    private readonly accounts: () => readonly FaultTargets[],
    private readonly seed: string,
  ) {
    this.crashes = new CrashPoints(targets.timeline);
  }

  add(fault: Fault): void {
    const kind = KIND_BY_NAME.get(fault.kind);
    if (!kind)
      throw new RangeError(
        `Unknown kind of fault "${fault.kind}". Use one of: ${[...KIND_BY_NAME.keys()].join(", ")}.`,
      );
    const { timeline } = this.targets;
    const armed = new ArmedFault(fault, kind, {
      timeline,
      index: this.count++,
      random: fault.aim.chance === undefined ? undefined : this.chanceStream(fault, kind),
      hasFired: this.hasFired,
      onFire: this.onFire,
    });
    if (fault.aim.signal !== undefined) this.tokens ??= new SignalTokens();
    const isTimed = kind.timing === "episode" && fault.aim.atMs !== undefined && !armed.isCounted;
    if (kind === crash && armed.values.point !== "time") this.crashes.add(armed);
    else if (kind.behaviour.signal) this.onSignals.push(armed);
    else if (kind.behaviour.isConstant?.(armed.values)) this.begin(armed);
    else if (isTimed || kind === crash) this.beginAt(armed, fault.aim.atMs ?? 0);
    else (kind === pause ? this.pauses : this.onRequests).push(armed);
  }

  private beginAt(armed: ArmedFault, atMs: number): void {
    const { timeline } = this.targets;
    const begin = (): void => this.beginOnceReleased(armed);
    if (atMs > 0) timeline.after(atMs, begin);
    // The bot starts from a timer of its own, and must be there first.
    else if ([crash.kind, ...COPY_FAULTS].includes(armed.kind.kind)) timeline.after(0, () => timeline.after(0, begin));
    else begin();
  }

  /** Named after the fault's content and not its place in the list, which shifts when another is removed. */
  private chanceStream(fault: Fault, kind: FaultKind): Random {
    const values = { ...kind.defaults, ...fault.parameters };
    const name = `fault/${fault.kind}/${sortedFields(fault.aim)}/${sortedFields(values)}`;
    this.twins ??= new Map();
    const twin = this.twins.get(name) ?? 0;
    this.twins.set(name, twin + 1);
    return randomStream(this.seed, `${name}/${twin}`);
  }

  private readonly hasFired = (id: string): boolean => this.firedIds?.has(id) === true;

  private readonly onFire = (fired: ArmedFault): void => {
    const { fault, kind, aim } = fired;
    if (kind.family === "reads" || aim.op === "read") this.targets.twin?.spare();
    if (fault.id === undefined || this.hasFired(fault.id)) return;
    this.firedIds ??= new Set();
    this.firedIds.add(fault.id);
    const { overdue } = this;
    this.overdue = [];
    // A fault can fire from inside the broker, which must not be called back.
    for (const armed of overdue) this.targets.timeline.after(0, () => this.beginOnceReleased(armed));
  };

  private beginOnceReleased(armed: ArmedFault): void {
    if (armed.isReleased) this.begin(armed);
    else this.overdue.push(armed);
  }

  /** `met` is the account of the request that set the episode off, if one did. */
  begin(armed: ArmedFault, met?: FaultTargets): void {
    const { timeline, twin } = this.targets;
    if (timeline.healed) return;
    if (twin && isReplacedInTwin(armed)) {
      twin.spare();
      return;
    }
    const { begin, isOfAccount } = behaviourOf(armed);
    const struck =
      met || !isOfAccount
        ? [met ?? this.targets]
        : this.accounts().filter(({ id }) => (armed.aim.account ?? id) === id);
    if (!met && armed.aim.account === undefined) this.general.add(armed);
    for (const targets of struck) begin?.(targets, armed.values, armed);
  }

  /** An account that is opened during an outage of all accounts has what is left of it. */
  shareOutages({ outages, stream, timeline }: FaultTargets): void {
    const now = timeline.now();
    for (const outage of this.targets.outages.unfinished()) {
      if (!this.general.has(outage.by)) continue;
      outages.add(outage);
      stream.interrupt(outage.by, outage.untilAt - now);
    }
  }

  pauseAt(point: ValuesOf<typeof pause>["point"], target: Target, life: BotLife, request?: number): void {
    const { timeline, twin, bot } = this.targets;
    for (const armed of this.pauses) {
      if (timeline.healed || !bot.deploy || armed.values.point !== point) continue;
      if (!armed.matches(target) || !armed.take()) continue;
      if (twin) twin.spare();
      else {
        armed.fire(`frozen for ${seconds(armed.lastsMs)}, ${point.replace("-send", " sending")}`, request);
        life.pause(armed.lastsMs);
      }
    }
  }

  /** The signal that a request belongs to. Ids are indexed only once a fault is aimed at one. */
  signalOf(body: TradeRequest, options: TradeOptions | undefined, origin: string | undefined): string | undefined {
    if (!this.tokens) return origin;
    for (const id of this.announced.splice(0)) this.tokens.add(id);
    return this.tokens.find(body, options) ?? origin;
  }

  announce(signal: Signal): readonly number[] {
    this.announced.push(signal.id);
    if (this.targets.timeline.healed) return [];
    this.crashes.announce(signal);
    const target = { signal: signal.id, symbol: signal.symbol };
    const delaysMs: number[] = [];
    for (const armed of this.onSignals) {
      const delayMs =
        armed.matches(target) && armed.take() && behaviourOf(armed).signal?.(armed.values, armed, signal.id);
      if (typeof delayMs === "number") delaysMs.push(delayMs);
    }
    return delaysMs;
  }

  planTrade(plan: TradePlan, target: Target): void {
    if (this.targets.timeline.healed) return;
    for (const armed of this.onRequests) {
      if (!armed.matches(target) || !armed.take()) continue;
      if (isReplacedInTwin(armed)) this.targets.twin?.spare();
      const behaviour = behaviourOf(armed);
      const decide = behaviour.trade ?? behaviour.request;
      if (decide) decide(plan, armed.values, armed);
      else plan.onArrival = [...(plan.onArrival ?? []), armed];
    }
  }

  planRead(plan: ReadPlan, target: Target): void {
    if (this.targets.timeline.healed) return;
    for (const armed of this.onRequests) {
      const behaviour = behaviourOf(armed);
      const decide = behaviour.read ?? behaviour.request;
      if (decide && armed.matches(target) && asksFor(plan, armed.values.view) && armed.take()) {
        decide(plan, armed.values, armed);
      }
    }
  }
}

/** A fault with a `view` counts only the reads of that list. */
function asksFor({ lists }: ReadPlan, view: unknown): boolean {
  return view === undefined || Object.keys(lists).some((name) => view === "all" || view === name);
}

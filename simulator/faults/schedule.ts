import type { Random, TradeOptions, TradeRequest } from "../../engine/ports/index.ts";
import type { FaultTargets } from "../link/fault-targets.ts";
import { randomStream } from "../random.ts";
import type { Signal } from "../signal.ts";
import { SignalTokens } from "../signal-token.ts";
import { ArmedFault, type Target } from "./armed-fault.ts";
import { KIND_BY_NAME } from "./catalogue.ts";
import { CrashPoints } from "./crash-points.ts";
import type { FaultKind } from "./define.ts";
import type { Fault } from "./fault.ts";
import { crash } from "./kinds/process.ts";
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
  /** Episodes whose time has come before the fault that they wait for. */
  private overdue: ArmedFault[] = [];
  private firedIds: Set<string> | undefined;
  private twins: Map<string, number> | undefined;
  private readonly announced: string[] = [];
  private tokens: SignalTokens | undefined;

  constructor(
    private readonly targets: FaultTargets,
    private readonly seed: string,
  ) {
    this.crashes = new CrashPoints(targets);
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
    if (kind === crash) this.crashes.add(armed);
    else if (kind.behaviour.signal) this.onSignals.push(armed);
    else if (kind.behaviour.isConstant?.(armed.values)) this.begin(armed);
    else if (kind.timing !== "episode" || fault.aim.atMs === undefined || armed.isCounted) this.onRequests.push(armed);
    else if (fault.aim.atMs === 0) this.beginOnceReleased(armed);
    else timeline.after(fault.aim.atMs, () => this.beginOnceReleased(armed));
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

  begin(armed: ArmedFault): void {
    const { timeline, twin } = this.targets;
    if (timeline.healed) return;
    if (twin && isReplacedInTwin(armed)) twin.spare();
    else behaviourOf(armed).begin?.(this.targets, armed.values, armed);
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

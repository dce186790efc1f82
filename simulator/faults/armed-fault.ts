import type { Random } from "../../engine/ports/index.ts";
import type { CallSite } from "../history.ts";
import type { Timeline } from "../link/timeline.ts";
import type { Aim, Fault, FaultDescription, Operation } from "./fault.ts";

/** What an aim is matched against. */
export interface Target {
  readonly op?: Operation;
  readonly symbol?: string;
  readonly signal?: string;
  readonly calledFrom?: CallSite;
  readonly account?: string;
  readonly copy?: number;
}

export interface Arming {
  readonly timeline: Timeline;
  readonly index: number;
  readonly random?: Random;
  readonly hasFired: (id: string) => boolean;
  readonly onFire: (fault: ArmedFault) => void;
}

/** One fault of a run: its counts, its window and its record in the history. */
export class ArmedFault {
  readonly aim: Aim;
  readonly values: Fault["parameters"];
  /** Whether `nth`, `times`, `every` or `chance` picks among the requests that match. */
  readonly isCounted: boolean;
  readonly opensAt: number;
  private closesAt = Number.POSITIVE_INFINITY;
  private matched = 0;
  private hits = 0;
  private lastRequest: number | undefined;

  constructor(
    readonly fault: Fault,
    readonly kind: FaultDescription & { readonly defaults: Fault["parameters"] },
    private readonly arming: Arming,
  ) {
    const { aim } = fault;
    this.aim = aim;
    this.values = { ...kind.defaults, ...fault.parameters };
    this.isCounted = (aim.nth ?? aim.times ?? aim.every ?? aim.chance) !== undefined;
    this.opensAt = arming.timeline.now() + (aim.atMs ?? 0);
    if (aim.atMs !== undefined) this.closesAt = this.opensAt + (this.windowMs ?? Number.POSITIVE_INFINITY);
  }

  /** How long its episode lasts. */
  get lastsMs(): number {
    return this.aim.forMs ?? this.kind.defaultForMs ?? 0;
  }

  private get windowMs(): number | undefined {
    return this.kind.timing === "episode" ? undefined : this.aim.forMs;
  }

  /** Whether the fault it waits for, if any, has fired. */
  get isReleased(): boolean {
    return this.aim.after === undefined || this.arming.hasFired(this.aim.after);
  }

  matches({ op, symbol, signal, calledFrom, account, copy }: Target): boolean {
    const { aim, kind } = this;
    if (aim.signal !== undefined && aim.signal !== signal) return false;
    if (aim.symbol !== undefined && aim.symbol !== symbol) return false;
    if (aim.account !== undefined && aim.account !== account) return false;
    if (aim.copy !== undefined && aim.copy !== copy) return false;
    if (aim.line?.split(" < ").some((line, depth) => line !== calledFrom?.[depth])) return false;
    if (op === undefined) return true;
    if (aim.op !== undefined) return aim.op === op;
    return kind.defaultOperations?.includes(op) ?? kind.operations[0] === op;
  }

  isOpen(): boolean {
    const now = this.arming.timeline.now();
    return now >= this.opensAt && now < this.closesAt && this.isReleased;
  }

  /** Counts one more match, and says whether the fault hits it. */
  take(): boolean {
    if (!this.isOpen()) return false;
    const { nth, every, chance, atMs } = this.aim;
    const first = nth ?? every ?? 1;
    const sinceFirst = ++this.matched - first;
    if (sinceFirst < 0) return false;
    if (sinceFirst === 0 && atMs === undefined && this.windowMs !== undefined) {
      this.closesAt = this.arming.timeline.now() + this.windowMs;
    }
    if (this.hits >= this.mostHits() || (every !== undefined && sinceFirst % every >= 1)) return false;
    if (chance !== undefined && (this.arming.random?.() ?? 1) >= chance) return false;
    this.hits++;
    return true;
  }

  private mostHits(): number {
    const { nth, times, every, chance, atMs } = this.aim;
    if (times !== undefined) return times;
    if (every !== undefined || chance !== undefined) return Number.POSITIVE_INFINITY;
    if (this.windowMs !== undefined && (atMs === undefined || nth === undefined)) return Number.POSITIVE_INFINITY;
    return this.kind.timing === "standing" && nth === undefined ? Number.POSITIVE_INFINITY : 1;
  }

  /** Records that the fault changed something. Several changes to one request in a row are one record. */
  fire(detail: string, request?: number): void {
    if (request !== undefined && request === this.lastRequest) return;
    this.lastRequest = request;
    const { timeline, index, onFire } = this.arming;
    const event = { at: timeline.now(), type: "fault", index, kind: this.kind.kind, detail } as const;
    timeline.history.push(request === undefined ? event : Object.assign(event, { request }));
    onFire(this);
  }
}

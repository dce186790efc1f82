/** The mutations that add a fault or change one. Each says whether it could. */
import { isDeepStrictEqual } from "node:util";
import type { Aim, Fault, FaultDescription } from "../../../simulator/faults/fault.ts";
import { compact } from "../../schema/shapes.ts";
import { LEADS_MS, windowMs } from "../aims.ts";
import type { Dice, Draft } from "../dice.ts";
import { drawParameters, keepHonest, slackOf } from "../faults.ts";
import type { CellDraft } from "./draft.ts";
import type { SeenRequest } from "./trail.ts";

/**
 * What can become of a request, as a bot tells such things apart. Each is as likely as the next, however many kinds of
 * fault lead to it. A kind that is not named here comes up through the empty entry.
 */
const FATES: readonly (readonly string[])[] = [
  ["lost-response", "lost-response", "timeout", "http-error", "slow-response", "retcode"],
  ["lost-request", "lost-request", "timeout", "http-error", "disconnect", "terminal-restart"],
  ["late-execution"],
  ["requote", "rate-limit", "refused"],
  ["partial-fill", "partial-fill", "fill-race", "placed-then-filled", "placed-then-rejected"],
  [],
];

/** These change whatever request they hit. */
const SURE = [
  "lost-response",
  "lost-request",
  "timeout",
  "late-execution",
  "slow-response",
  "http-error",
  "retcode",
  "rate-limit",
  "refused",
];
const CRASH_POINTS = ["after-send", "after-send", "after-reply", "before-send", "before-journal"];
const NEAR_STEPS = 8;
const NEAR_READS = 6;
const LONG_WINDOWS_MS = [6000, 12_000, 20_000, 40_000];

/** The parameter by which a kind keeps an order out of the lists. */
const HIDING: Readonly<Record<string, string>> = { "late-execution": "delayMs", "stale-read": "lagMs" };

function hiddenMs({ kind, parameters }: Fault): number {
  return parameters.view === "positions" || parameters.view === "deals"
    ? 0
    : Number(parameters[HIDING[kind] ?? ""] ?? 0);
}

function isAimedAlike({ op, signal, nth = 1, atMs }: Aim, other: Aim): boolean {
  return atMs === undefined && op === other.op && signal === other.signal && nth === (other.nth ?? 1);
}

function aimAt({ op, signal, nth }: SeenRequest): Draft<Aim> {
  return compact({ op, signal, nth: nth > 1 ? nth : undefined });
}

/** Adds faults for one bot, and learns which of them cannot reach it. */
export class FaultAdder {
  /** By a kind and what it was aimed at. */
  private readonly record = new Map<string, { tried: number; fired: number }>();
  private readonly added = new Map<Fault, string>();
  private readonly byName: ReadonlyMap<string, FaultDescription>;

  constructor(
    private readonly dice: Dice,
    private readonly kinds: readonly FaultDescription[],
    private readonly dishonest: boolean,
  ) {
    this.byName = new Map(kinds.map((kind) => [kind.kind, kind]));
  }

  /** Call after each run, with the faults of it that fired. */
  learn(faults: readonly Fault[], fired: readonly Fault[]): void {
    for (const fault of faults) {
      const key = this.added.get(fault);
      if (key === undefined) continue;
      const { tried, fired: before } = this.record.get(key) ?? { tried: 0, fired: 0 };
      this.record.set(key, { tried: tried + 1, fired: before + Number(fired.includes(fault)) });
    }
    this.added.clear();
  }

  /** A fault of one of those kinds on the bot's first order, unless another is sure to fire. */
  ensureFiring(draft: CellDraft, among: readonly string[] = SURE): void {
    const first = draft.signals[0]?.id;
    const isSure = ({ kind, aim: { op = "open", signal = first, times: _, ...rest } }: Fault): boolean =>
      SURE.includes(kind) && op === "open" && signal === first && Object.keys(rest).length === 0;
    const sure = this.kinds.filter(({ kind }) => among.includes(kind));
    if (sure.length > 0 && !draft.faults.some((fault) => draft.firing.has(fault) || isSure(fault)))
      this.add(draft, this.dice.pick(sure), { op: "open" });
  }

  onNextAttempt(draft: CellDraft): boolean {
    return this.onRequest(draft, draft.next);
  }

  /** A second fault on the request that was just sent. */
  onLastAttempt(draft: CellDraft): boolean {
    return this.onRequest(draft, draft.last, false);
  }

  onNeighbour(draft: CellDraft): boolean {
    const others = draft.trail.requests.filter(({ signal }) => signal === undefined || signal !== draft.signal);
    const distance = ({ atMs }: SeenRequest): number => Math.abs(atMs - draft.atMs);
    const nearest = others.sort((one, other) => distance(one) - distance(other)).slice(0, 3);
    return nearest.length > 0 && this.onRequest(draft, this.dice.pick(nearest));
  }

  crash(draft: CellDraft): boolean {
    const { dice } = this;
    const kind = this.byName.get("crash");
    if (!kind) return false;
    const request = dice.percent(65) ? draft.next : draft.last;
    if (!request || dice.percent(35)) {
      this.add(draft, kind, { atMs: draft.atMs, nth: dice.between(1, NEAR_STEPS) }, { point: "step" });
      draft.isGuessing = true;
      return true;
    }
    const point = request === draft.last ? dice.pick(["after-send", "after-reply"]) : dice.pick(CRASH_POINTS);
    this.add(draft, kind, aimAt(request), { point });
    draft.passTo(request);
    return true;
  }

  onReads(draft: CellDraft): boolean {
    const { dice } = this;
    const near = draft.isGuessing
      ? []
      : draft.trail.reads.filter(({ atMs }) => atMs >= draft.atMs).slice(0, NEAR_READS);
    if (near.length === 0 && !draft.isGuessing) return false;
    const read = near.length > 0 ? dice.pick(near) : undefined;
    const isOfLink = dice.percent(10);
    const kind = this.choose(
      this.kinds.filter(({ family, operations }) => operations.includes("read") && (family !== "reads") === isOfLink),
      read ? "read" : "guessed read",
    );
    if (!kind) return false;
    const aim: Draft<Aim> = { op: "read", atMs: Math.min(read?.atMs ?? draft.atMs, draft.untilMs - 1) };
    if (kind.timing === "standing" || dice.percent(50)) {
      aim.forMs = read ? windowMs(dice, draft) : dice.pick(LONG_WINDOWS_MS);
      if (kind.timing !== "standing" && dice.percent(30)) aim.chance = 0.5;
    } else {
      aim.nth = dice.between(1, 3);
      if (dice.percent(30)) aim.times = dice.between(2, 6);
    }
    const view = read && "view" in kind.parameters && dice.percent(70) ? { view: read.view } : undefined;
    this.add(draft, kind, aim, view, read ? "read" : "guessed read");
    draft.isGuessing = true;
    return true;
  }

  /** Something that happens to the venue or the bot at about this time, whatever is being sent. */
  meanwhile(draft: CellDraft): boolean {
    const { dice } = this;
    const kind = this.choose(
      this.kinds.filter(({ timing, needs }) => timing === "episode" || (needs === "signals" && draft.signal)),
      "time",
    );
    if (!kind) return false;
    const atMs = Math.min(draft.atMs + dice.pick(LEADS_MS) + dice.between(0, 1), draft.untilMs - 1);
    this.add(draft, kind, kind.needs === "signals" ? { signal: draft.signal } : { atMs }, undefined, "time");
    draft.isGuessing = true;
    return true;
  }

  /** Draws one parameter of a fault again. */
  retune(draft: CellDraft): boolean {
    const { dice } = this;
    if (draft.faults.length === 0) return false;
    const fault = dice.pick(draft.faults);
    const kind = this.byName.get(fault.kind);
    const drawn = Object.entries(kind ? drawParameters(dice, kind, draft) : {}).filter(
      ([name, value]) => name !== "point" && value !== fault.parameters[name],
    );
    if (drawn.length === 0) return false;
    const [name, value] = dice.pick(drawn);
    const retuned = this.honest(draft, { ...fault, parameters: { ...fault.parameters, [name]: value } });
    if (draft.firing.has(fault) && SURE.includes(fault.kind)) draft.firing.add(retuned);
    draft.faults = draft.faults.map((each) => (each === fault ? retuned : each));
    return true;
  }

  /** Cuts delays that a change of venue, or faults from another cell, have taken past what is promised. */
  keepPromises(draft: CellDraft): void {
    for (const [place, fault] of draft.faults.entries()) {
      if (hiddenMs(fault) > 0) draft.faults = draft.faults.with(place, this.honest(draft, fault));
    }
  }

  private onRequest(draft: CellDraft, request: SeenRequest | undefined, isInstead = true): boolean {
    if (!request) return false;
    const fate = this.dice.pick(FATES);
    const kinds = fate.length > 0 ? fate.flatMap((name) => this.byName.get(name) ?? []) : this.kinds;
    const target = draft.isGuessing && request !== draft.last ? `guessed ${request.shape}` : request.shape;
    const kind = this.choose(
      kinds.filter(({ kind, operations }) => kind !== "crash" && operations.includes(request.op)),
      target,
    );
    if (!kind) return false;
    const aim = aimAt(request);
    if (isInstead && this.dice.percent(60)) {
      draft.faults = draft.faults.filter((fault) => fault.id !== undefined || !isAimedAlike(fault.aim, aim));
    }
    if (kind.timing === undefined && this.dice.percent(12)) aim.times = this.dice.between(2, 4);
    const fault = this.add(draft, kind, aim, undefined, target);
    if (SURE.includes(kind.kind) && draft.trail.requests.includes(request)) draft.firing.add(fault);
    draft.passTo(request);
    return true;
  }

  /** One of the kinds, each as often as it has fired on such a target. */
  private choose(kinds: readonly FaultDescription[], target: string): FaultDescription | undefined {
    if (kinds.length === 0) return undefined;
    for (let tries = 0; tries < 3; tries++) {
      const kind = this.dice.pick(kinds);
      const { tried = 0, fired = 0 } = this.record.get(`${kind.kind}/${target}`) ?? {};
      if (this.dice.between(0, tried) <= 2 * fired) return kind;
    }
    return undefined;
  }

  private add(draft: CellDraft, kind: FaultDescription, aim: Draft<Aim>, given?: object, target?: string): Fault {
    if (kind.defaultForMs !== undefined) aim.forMs = windowMs(this.dice, draft);
    const parameters = Object.assign(drawParameters(this.dice, kind, draft), given);
    const fault = this.honest(draft, { kind: kind.kind, aim, parameters });
    if (target !== undefined) this.added.set(fault, `${kind.kind}/${target}`);
    draft.faults = [...draft.faults, fault];
    return fault;
  }

  /** Late orders do not add to each other's lateness, nor stale lists to each other's, but one adds to the other. */
  private honest({ faults, venue }: CellDraft, fault: Fault): Fault {
    if (this.dishonest) return fault;
    const usedMs = Math.max(0, ...faults.filter(({ kind }) => kind !== fault.kind).map(hiddenMs));
    const parameters = { ...fault.parameters };
    keepHonest(this.dice, fault.kind, parameters, slackOf(venue) - usedMs);
    return isDeepStrictEqual(parameters, fault.parameters) ? fault : { ...fault, parameters };
  }
}

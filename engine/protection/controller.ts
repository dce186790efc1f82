/**
 * The controller of one position's or working order's levels. MT5 sets all of them at once, so the last write to land
 * decides them all. A controller therefore keeps the levels wanted, and every write that could be that last one.
 * Times here are stamps: microseconds that only go forward, through restarts too.
 */
import { reached } from "../coverage.ts";
import type { Side } from "../ports/index.ts";

export const LEVELS = ["price", "sl", "tp"] as const;
export const STOPS = ["sl", "tp"] as const;
export type LevelName = (typeof LEVELS)[number];
/** A stop of 0 is none. In a wish, one left out is not asked for; anywhere else it is none too. */
export type Levels = { [Name in LevelName]?: number };

export interface Wish {
  /** Undefined for levels that the broker showed and the engine never set: a person's, or another program's. */
  readonly intent?: string;
  /** For each level, the highest version that names it is wanted. */
  readonly version: number;
  readonly levels: Levels;
}

/** A modify, or a fill: an order hands its stops to the position that it opens or adds to. */
export interface Write {
  readonly intent?: string;
  /** A modify's idempotency key. */
  readonly key?: string;
  readonly levels: Levels;
  /** It lands between these two, if at all. */
  readonly sentAt: number;
  landsBy: number;
  /** `sent` may land, `accepted` has by the broker's word, and `confirmed` has for sure. `unsure` has, maybe with other levels. */
  state: "sent" | "accepted" | "confirmed" | "unsure";
  /** Only writes that are still kept have had these levels, so a list that shows them cannot merely be old. */
  novel?: boolean;
}

export interface Controller {
  readonly kind: "order" | "position";
  /** An order's ticket, or a position's identifier. */
  readonly id: number;
  readonly symbol: string;
  readonly side: Side;
  /** What a modify names. A netting reversal gives a position a ticket that is not its identifier. */
  ticket: number;
  /** The order that turned it to this side. A row with another ticket is a lagging list's, of what was held before. */
  reversedBy?: number;
  /** By version. */
  wishes: Wish[];
  writes: Write[];
  /** The least and greatest of each level ever written. A lagging list could show any value between them. */
  readonly span: { [Name in LevelName]?: [least: number, greatest: number] };
  /** Someone else has added to it, and may have given it any levels, so a list that shows ours proves nothing. */
  isShared?: boolean;
  /** The modify that is sending for it. */
  holder?: string;
}

/**
 * - `send`: other levels may be in force.
 * - `read-back`: the broker has accepted the wanted levels, and no read has shown them yet.
 * - `watch`: they are in force, and a write with others could still land.
 * - `settled`: they are in force for good.
 */
export type Step = "send" | "read-back" | "watch" | "settled";

export function decide(controller: Controller, now: number, shown?: Levels): Step {
  const wanted = wantedOf(controller.wishes);
  if (namesOf(wanted).length === 0) return "settled";
  const threats = controller.writes.filter(({ levels, state }) => state === "unsure" || !carries(levels, wanted));
  const landed = controller.writes.filter((write) => hasLanded(write) && !threats.includes(write));
  // No list proves that a threat did not land last, as it may lag. Sending again does, once the threat's time is up.
  const mayBeInForce = ({ levels, landsBy }: Write): boolean => landsBy <= now || (!!shown && same(shown, levels));
  if (landed.length === 0 || threats.some(mayBeInForce)) return "send";
  if (threats.length > 0) return "watch";
  return landed.some(({ state }) => state === "confirmed") ? "settled" : "read-back";
}

export function wantedOf(wishes: readonly Wish[]): Levels {
  return Object.assign({}, ...wishes.map(({ levels }) => levels));
}

export function namesOf(levels: Levels): LevelName[] {
  return LEVELS.filter((name) => levels[name] !== undefined);
}

export function pick(from: Levels, names: readonly LevelName[]): Levels {
  return Object.fromEntries(names.filter((name) => from[name] !== undefined).map((name) => [name, from[name]]));
}

export function carries(levels: Levels, wanted: Levels, names = namesOf(wanted)): boolean {
  return names.every((name) => Math.abs((levels[name] ?? 0) - (wanted[name] ?? 0)) < 1e-9);
}

export function same(levels: Levels, others: Levels): boolean {
  return carries(levels, others, [...LEVELS]);
}

export function hasLanded({ state }: Write): boolean {
  return state === "accepted" || state === "confirmed";
}

export function spans({ span }: Controller, name: LevelName, level: number): boolean {
  const [least, greatest] = span[name] ?? [Infinity, 0];
  return least <= level && level <= greatest;
}

export function widen({ span }: Controller, name: LevelName, level: number | undefined): void {
  if (level) span[name] = [Math.min(level, span[name]?.[0] ?? level), Math.max(level, span[name]?.[1] ?? level)];
}

export function addWish(controller: Controller, wish: Wish): void {
  const others = controller.wishes.filter(({ intent, version }) => intent !== wish.intent || version !== wish.version);
  controller.wishes = [...others, wish].sort((a, b) => a.version - b.version);
}

export function addWrite(controller: Controller, write: Write): void {
  write.novel ??= LEVELS.some((name) => write.levels[name] && !spans(controller, name, write.levels[name]));
  for (const name of LEVELS) widen(controller, name, write.levels[name]);
  controller.writes.push(write);
}

/** Takes in what a read showed. */
export function sight(controller: Controller, shown: Levels, now: number): void {
  const alike = controller.writes.filter(({ levels }) => same(shown, levels));
  for (const write of alike) if (write.state === "accepted") write.state = "confirmed";
  const first = alike.find((write) => write.novel && !hasLanded(write));
  if (!first || controller.isShared) return;
  reached("a list shows a write that was in doubt");
  first.novel = false;
  // A modify could still land, since another attempt may have set them, or a person who heard the alert.
  if (first.state === "unsure" && alike.length === 1)
    controller.writes = controller.writes.filter((write) => write !== first);
  controller.writes.push({ ...first, key: undefined, state: "confirmed", landsBy: Math.min(now, first.landsBy) });
}

/** Forgets writes that a later one has overwritten for sure, and wishes that later ones have replaced for good. */
export function tidy(controller: Controller, isFinal: (wish: Wish) => boolean): void {
  const { writes, wishes } = controller;
  const lastSentAt = Math.max(...writes.filter(hasLanded).map(({ sentAt }) => sentAt));
  controller.writes = writes.filter(({ landsBy }) => landsBy >= lastSentAt);
  for (const gone of writes.filter(({ landsBy }) => landsBy < lastSentAt))
    for (const write of controller.writes) if (same(write.levels, gone.levels)) write.novel = false;
  controller.wishes = wishes.filter((wish, at) => {
    const later = wantedOf(wishes.slice(at + 1).filter(isFinal));
    return namesOf(wish.levels).some((name) => later[name] === undefined);
  });
}

/** Stops wanting the levels that cannot be had, so that they neither are sent for ever nor get later ones refused. */
export function dropUnmet(controller: Controller): void {
  reached("levels are given up");
  const { writes, wishes } = controller;
  const wanted = wantedOf(wishes);
  const isMet = (name: LevelName): boolean =>
    writes.some(hasLanded) &&
    writes.every(({ levels, state }) => state !== "unsure" && carries(levels, wanted, [name]));
  for (const { levels } of wishes) for (const name of LEVELS) if (!isMet(name)) delete levels[name];
}

/** Runs a bot with no fault until it trades, and then for long enough to see what else it does. */
import { type AccountMode, RETCODE } from "../../../engine/ports/index.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { claimsSuccess } from "../../../simulator/certainty.ts";
import type { EventOf, History } from "../../../simulator/history.ts";
import { DAY_MS, MINUTE_MS } from "../../../simulator/market/calendar.ts";
import type { SymbolSpec, World } from "../../../simulator/world.ts";
import { obstacleOf } from "../../judge/obstacles.ts";
import type { Driver, Progress, Run } from "../../run/driver.ts";
import { type Effort, longestPauseMs, workBy } from "../../run/pace.ts";
import { accountsRead, withLeader } from "./leader.ts";
import { refusedRequests, withReturnFilling, withSmallerLots } from "./other-broker.ts";
import { graceMsOf } from "./twins.ts";

const HOUR_MS = 60 * MINUTE_MS;

interface Look {
  readonly forMs: number;
  readonly work: number;
  readonly dozeMs: number;
  readonly skipMs?: number;
  readonly scale?: number;
  readonly eventful?: boolean;
  /** Many bots do not trade while the spread is wider than their own broker's. */
  readonly widestSpreadPoints?: number;
}

/**
 * Each is tried until the bot trades or the time or the work runs out. Later ones let it doze longer, and so reach
 * further, on other prices: wilder, calmer, then eventful. The odd dozes wake it at all points of a bar.
 */
const LOOKS: readonly Look[] = [
  { forMs: DAY_MS, work: 25_000, dozeMs: MINUTE_MS },
  { forMs: 21 * DAY_MS, work: 50_000, dozeMs: 15 * MINUTE_MS },
  { forMs: 14 * DAY_MS, work: 35_000, dozeMs: 433_000, skipMs: 28 * DAY_MS, scale: 2 },
  { forMs: 14 * DAY_MS, work: 20_000, dozeMs: 433_000, skipMs: 56 * DAY_MS, scale: 0.2 },
  { forMs: 10 * DAY_MS, work: 20_000, dozeMs: 433_000, eventful: true, widestSpreadPoints: 2 },
];

/**
 * A bot that computes a lot uses up the looks in a few dozen polls, which show it much the same bars. If they come to less
 * than a day, it is also started for one poll on each of many far-apart stretches of prices.
 */
const GLANCES = { mostWork: 300_000, apartMs: 31 * HOUR_MS, look: { forMs: 30_000, work: 12_000, dozeMs: MINUTE_MS } };
const MOST_GLANCES = 150;

/** How long it is followed from its first order on: for as long as a trial needs at least, unless it runs away. */
const FOLLOW = { forMs: DAY_MS, work: 10_000, leastMs: 9 * MINUTE_MS, mostWork: 60_000 };
/** Every trial pays for the way to the first order, so a dearer way than this is cut short. */
const CHEAP_WAY_WORK = 1000;
/** A later start must leave the bot this many of its own pauses to find its feet; the next is tried if it then does not trade. */
const LEADS = [2, 16];

/** A bot may try each filling mode in turn before one is taken. */
const ENOUGH_REFUSALS = 12;

export interface Scouted {
  /** What every trial shares: the scenario with no fault, on the prices and from the moment at which the bot trades. */
  readonly base: Cell;
  readonly run: Run & { readonly effort: Effort };
  /** Undefined if it never traded. */
  readonly firstOrderAt: number | undefined;
  /** The simulated time spent looking for that, over how many kinds of market. */
  readonly lookedMs: number;
  readonly markets: number;
  readonly notes: readonly string[];
  /** It traded, but not on the kind of account that was asked for. */
  readonly shunsAccount?: true;
  /** For a bot that was given trades to follow: until when a trial must last to see it through them. */
  readonly followsUntilAt?: number;
  /** With no fault it raises an error on this kind of account, and none on the other. */
  readonly breaksOnAccount?: boolean;
}

const NO_EFFORT: Effort = { work: 0, marks: [], pauses: [], barMs: undefined };

function firstOrderAt(history: History): number | undefined {
  return history.find((event) => event.type === "execution" && claimsSuccess(event.result.retcode))?.at;
}

interface Limits extends Pick<Look, "forMs" | "work"> {
  /** A first order that was dear to reach ends the run, which is then to be begun later. */
  readonly mayStopAtFirst: boolean;
  /** In place of `FOLLOW`. */
  readonly followsUntilAt?: number;
}

function stopRule(limits: Limits): (progress: Progress) => boolean {
  let first: { at: number; work: number } | undefined;
  let eventsSeen = 0;
  let refusals = 0;
  return ({ history, at, work }) => {
    if (!first && history.length > eventsSeen) {
      const news = history.slice(eventsSeen);
      if (firstOrderAt(news) !== undefined) first = { at, work };
      refusals += refusedRequests(news, RETCODE.INVALID_FILL).length;
      eventsSeen = history.length;
    }
    if (!first) return at > limits.forMs || work > limits.work || refusals >= ENOUGH_REFUSALS;
    if (limits.followsUntilAt !== undefined) return at > limits.followsUntilAt || work > first.work + FOLLOW.mostWork;
    if (limits.mayStopAtFirst && first.work > CHEAP_WAY_WORK) return true;
    return (
      at > first.at + FOLLOW.forMs ||
      work > first.work + (at > first.at + FOLLOW.leastMs ? FOLLOW.work : FOLLOW.mostWork)
    );
  };
}

async function look(driver: Driver, cell: Cell, seed: string, limits: Limits): Promise<Scouted["run"]> {
  const longCell = { ...cell, durationMs: limits.forMs + FOLLOW.forMs };
  const run = await driver.run(longCell, seed, { twinDelayMs: 0, stopRule: () => stopRule(limits) });
  return { ...run, effort: run.effort ?? NO_EFFORT };
}

function narrowed(symbols: World["symbols"], widestPoints = Infinity): World["symbols"] {
  const narrow = (spec: SymbolSpec) => ({ ...spec, spreadPoints: Math.min(spec.spreadPoints, widestPoints) });
  return Object.fromEntries(Object.entries(symbols).map(([name, spec]) => [name, narrow(spec)]));
}

function later(cell: Cell, byMs: number): Cell {
  const { startMs, prices } = cell.world;
  const world = { ...cell.world, startMs: startMs + byMs, prices: { ...prices, skipMs: (prices?.skipMs ?? 0) + byMs } };
  return { ...cell, world };
}

/** Starts the bot shortly before it traded, on the same prices. One that needs the whole way to trade is given it. */
async function shorten(driver: Driver, cell: Cell, seed: string, found: Scouted["run"], limits: Look) {
  const at = firstOrderAt(found.history) ?? 0;
  const pauseMs = Math.max(longestPauseMs(found.effort), MINUTE_MS);
  for (const lead of LEADS) {
    const startAt = Math.floor((at - lead * pauseMs) / MINUTE_MS) * MINUTE_MS;
    if (startAt <= 0) break;
    const base = { ...later(cell, startAt), dozeMs: MINUTE_MS };
    const run = await look(driver, base, seed, {
      forMs: at - startAt + HOUR_MS,
      work: limits.work,
      mayStopAtFirst: false,
    });
    if (firstOrderAt(run.history) !== undefined) return { base, run };
  }
  return { base: cell, run: await look(driver, cell, seed, { ...limits, mayStopAtFirst: false }) };
}

/** It ended, never looked at the terminal, or met something that we could not supply. Another market would not change that. */
export function isHopeless({ history, effort }: Scouted["run"]): boolean {
  return (
    obstacleOf(history, []) !== undefined || history.some(({ type }) => type === "died") || effort.pauses.length === 0
  );
}

export function raises({ history }: Run): boolean {
  return history.some(({ type }) => type === "died" || type === "exception");
}

/** The same start on another kind of account. Undefined if the bot does not trade there. */
export async function scoutAccount(
  driver: Driver,
  found: Scouted,
  account: AccountMode,
  seed: string,
): Promise<Scouted | undefined> {
  const { world } = found.base;
  const base = { ...found.base, world: { ...world, venue: { ...world.venue, account } } };
  const run = await look(driver, base, seed, {
    forMs: (found.firstOrderAt ?? 0) + HOUR_MS,
    work: Infinity,
    followsUntilAt: found.followsUntilAt,
    mayStopAtFirst: false,
  });
  const at = firstOrderAt(run.history);
  const breaksOnAccount = raises(run) && !raises(found.run);
  return at === undefined ? undefined : { ...found, base, run, firstOrderAt: at, breaksOnAccount };
}

interface Following extends Pick<Scouted, "base" | "run" | "firstOrderAt" | "followsUntilAt"> {
  /** It traded on another account than the one that was given trades. */
  readonly isCopier: boolean;
  readonly note: string;
}

/** Gives each account that the bot read some trades in turn, until it copies them. Failing that, whatever it did. */
async function lead(driver: Driver, cell: Cell, seed: string, idle: Scouted["run"]): Promise<Following | undefined> {
  let found: Following | undefined;
  for (const leader of cell.world.outside ? [] : accountsRead(idle.history)) {
    const base = withLeader(cell, leader, Math.min(idle.effort.pauses[0]?.ms ?? 0, HOUR_MS));
    const forMs = (base.world.outside?.at(-1)?.atMs ?? 0) + MINUTE_MS;
    const followsUntilAt = forMs + graceMsOf(idle);
    const run = await look(driver, base, seed, { forMs, work: FOLLOW.work, mayStopAtFirst: false, followsUntilAt });
    const at = firstOrderAt(run.history);
    if (at === undefined) continue;
    const idOf = (mark: string | undefined): string | undefined =>
      run.history.findLast((event): event is EventOf<"account"> => event.type === "account" && event.account === mark)
        ?.id;
    const leaderMark = run.history.find(({ type }) => type === "outside")?.account;
    const copy = run.history.find(({ type, account }) => type === "request" && account !== leaderMark);
    const note = copy
      ? `It copies account ${idOf(leaderMark)} to account ${idOf(copy.account)}, so a person's trades were made on the first.`
      : "It opens nothing by itself, so a person's trades were made for it to look after.";
    const following = { base, run, firstOrderAt: at, followsUntilAt, isCopier: copy !== undefined, note };
    if (following.isCopier) return following;
    found ??= following;
  }
  return found;
}

export async function scout(driver: Driver, scenario: Cell, seed: string): Promise<Scouted> {
  const notes = [...(driver.profile.notes ?? [])];
  let { world } = scenario;
  let lookedMs = 0;
  let unfruitful: Pick<Scouted, "base" | "run"> | undefined;
  let following: Following | undefined;
  const led = ({ isCopier: _, note, ...found }: Following, markets: number): Scouted => ({
    ...found,
    lookedMs,
    markets,
    notes: [...notes, note],
  });
  let glancesWork = 0;
  for (let place = 0; place < LOOKS.length + MOST_GLANCES; place++) {
    const isGlance = place >= LOOKS.length;
    if (isGlance && (lookedMs >= DAY_MS || glancesWork > GLANCES.mostWork)) break;
    const limits: Look = LOOKS[place] ?? { ...GLANCES.look, skipMs: place * GLANCES.apartMs };
    const { dozeMs, skipMs = 0, scale, eventful } = limits;
    const isAsWritten = skipMs === 0 && !eventful;
    const prices = isAsWritten ? world.prices : { skipMs: (world.prices?.skipMs ?? 0) + skipMs, scale, eventful };
    const cellNow = (): Cell => ({
      ...scenario,
      scout: undefined,
      copies: undefined,
      dozeMs,
      settleMs: 0,
      world: { ...world, prices, symbols: narrowed(world.symbols, limits.widestSpreadPoints), faults: [] },
    });
    let run = await look(driver, cellNow(), seed, { ...limits, mayStopAtFirst: true });
    for (;;) {
      const hasTraded = firstOrderAt(run.history) !== undefined;
      const other =
        withSmallerLots(world, run.history) ?? (hasTraded ? undefined : withReturnFilling(world, run.history));
      if (!other) break;
      world = other.world;
      notes.push(other.note);
      run = await look(driver, cellNow(), seed, { ...limits, mayStopAtFirst: true });
    }
    const at = firstOrderAt(run.history);
    if (isGlance) glancesWork += run.effort.work;
    lookedMs += at ?? run.history.at(-1)?.at ?? 0;
    if (at !== undefined) {
      const isCheap =
        place === 0 && workBy(run.effort, at) <= CHEAP_WAY_WORK && (run.history.at(-1)?.at ?? 0) > at + 1000;
      const found = isCheap ? { base: cellNow(), run } : await shorten(driver, cellNow(), seed, run, limits);
      return { ...found, firstOrderAt: firstOrderAt(found.run.history), lookedMs, markets: place + 1, notes };
    }
    // Refusals say the most about why it does not trade.
    if (!unfruitful?.run.history.some(({ type }) => type === "request")) unfruitful = { base: cellNow(), run };
    if (!isGlance && isHopeless(run))
      return { base: cellNow(), run, firstOrderAt: undefined, lookedMs, markets: place + 1, notes };
    if (place === 0) following = await lead(driver, cellNow(), seed, run);
    if (following?.isCopier) return led(following, 1);
  }
  if (following) return led(following, LOOKS.length);
  return {
    ...(unfruitful as Pick<Scouted, "base" | "run">),
    firstOrderAt: undefined,
    lookedMs,
    markets: LOOKS.length,
    notes,
  };
}

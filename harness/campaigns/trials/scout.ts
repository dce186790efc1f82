/** Runs a bot with no fault until it trades, and then for long enough to see what else it does. */

import { type AccountMode, RETCODE } from "../../../engine/ports/index.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { claimsSuccess } from "../../../simulator/certainty.ts";
import type { EventOf, History } from "../../../simulator/history.ts";
import { DAY_MS, MINUTE_MS } from "../../../simulator/market/calendar.ts";
import { obstacleOf } from "../../judge/obstacles.ts";
import type { Driver, Progress, Run } from "../../run/driver.ts";
import { type Effort, longestPauseMs, workBy } from "../../run/pace.ts";
import { graceMsOf } from "./aim.ts";
import { accountsRead, withHolder, withLeader } from "./leader.ts";
import { cellFor, type Look, looksFor, type Spent } from "./looks.ts";
import { otherBroker, refusedRequests } from "./other-broker.ts";

const HOUR_MS = 60 * MINUTE_MS;

/** How long it is followed from its first order on: for as long as a trial needs at least, unless it runs away. */
const FOLLOW = { forMs: DAY_MS, work: 10_000, leastMs: 9 * MINUTE_MS, mostWork: 60_000 };
/** Every trial pays for the way to the first order, so a dearer way than this is cut short. */
const CHEAP_WAY_WORK = 1000;
/** The way to a first order on a person's position cannot be cut short. */
const HOLDING_WORK = 3000;
/** A later start must leave the bot this many of its own pauses to find its feet; the next is tried if it then does not trade. */
const LEADS = [2, 16, 180, 1500];
/** Over a longer lead than this it dozes as it did when it was found. */
const LONGEST_WAKEFUL_LEAD = 16;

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

export function firstOrderAt(history: History): number | undefined {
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
    const dozeMs = Math.min(limits.dozeMs, lead > LONGEST_WAKEFUL_LEAD ? Infinity : MINUTE_MS);
    const base = { ...later(cell, startAt), dozeMs };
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

interface Following extends Pick<Scouted, "base" | "run" | "followsUntilAt"> {
  /** It traded on another account than the one that was given trades. */
  readonly isCopier: boolean;
  readonly note: string;
}

const LOOKS_AFTER = "It opens nothing by itself, so a person's trades were made for it to look after.";

/** A person's morning is too short and too small for a bot that acts on a large gain or loss. */
async function hold(driver: Driver, cell: Cell, seed: string, idle: Scouted["run"]): Promise<Following | undefined> {
  if (!driver.profile.isQuick || cell.world.outside || accountsRead(idle.history).length === 0) return undefined;
  const base = withHolder(cell);
  const run = await look(driver, base, seed, { forMs: DAY_MS, work: HOLDING_WORK, mayStopAtFirst: false });
  return firstOrderAt(run.history) === undefined ? undefined : { base, run, isCopier: false, note: LOOKS_AFTER };
}

/** Gives each account that the bot read some trades in turn, until it copies them. Failing that, whatever it did. */
async function lead(driver: Driver, cell: Cell, seed: string, idle: Scouted["run"]): Promise<Following | undefined> {
  let found: Following | undefined;
  for (const leader of cell.world.outside ? [] : accountsRead(idle.history)) {
    const base = withLeader(cell, leader, Math.min(idle.effort.pauses[0]?.ms ?? 0, HOUR_MS));
    const forMs = (base.world.outside?.at(-1)?.atMs ?? 0) + MINUTE_MS;
    const followsUntilAt = forMs + graceMsOf(idle);
    const run = await look(driver, base, seed, { forMs, work: FOLLOW.work, mayStopAtFirst: false, followsUntilAt });
    if (firstOrderAt(run.history) === undefined) continue;
    const idOf = (mark: string | undefined): string | undefined =>
      run.history.findLast((event): event is EventOf<"account"> => event.type === "account" && event.account === mark)
        ?.id;
    const leaderMark = run.history.find(({ type }) => type === "outside")?.account;
    const copy = run.history.find(({ type, account }) => type === "request" && account !== leaderMark);
    const note = copy
      ? `It copies account ${idOf(leaderMark)} to account ${idOf(copy.account)}, so a person's trades were made on the first.`
      : LOOKS_AFTER;
    const following = { base, run, followsUntilAt, isCopier: copy !== undefined, note };
    if (following.isCopier) return following;
    found ??= following;
  }
  return found;
}

export async function scout(driver: Driver, scenario: Cell, seed: string): Promise<Scouted> {
  const notes = [...(driver.profile.notes ?? [])];
  const spent: Spent = { lookedMs: 0, work: 0 };
  let { world } = scenario;
  let markets = 0;
  let unfruitful: Pick<Scouted, "base" | "run"> | undefined;
  let following: Following | undefined;
  const scouted = (found: Pick<Scouted, "base" | "run" | "followsUntilAt">, ...more: string[]): Scouted => ({
    base: found.base,
    run: found.run,
    followsUntilAt: found.followsUntilAt,
    firstOrderAt: firstOrderAt(found.run.history),
    lookedMs: spent.lookedMs,
    markets,
    notes: [...notes, ...more],
  });
  for (const limits of looksFor(driver.profile.isQuick ?? false, spent)) {
    let base: Cell;
    let run: Scouted["run"];
    for (;;) {
      base = cellFor({ ...scenario, world }, limits);
      run = await look(driver, base, seed, { ...limits, mayStopAtFirst: true });
      const other = otherBroker(world, run.history, { hasTraded: firstOrderAt(run.history) !== undefined });
      if (!other) break;
      world = other.world;
      notes.push(other.note);
    }
    const at = firstOrderAt(run.history);
    const endAt = run.history.at(-1)?.at ?? 0;
    if (!limits.isGlance) markets++;
    spent.work += run.effort.work;
    spent.lookedMs += at ?? endAt;
    if (at !== undefined) {
      const isCheap = markets === 1 && workBy(run.effort, at) <= CHEAP_WAY_WORK && endAt > at + 1000;
      if (limits.balance) notes.push(`It was tested with a balance of ${limits.balance}, on which it first traded.`);
      return scouted(isCheap ? { base, run } : await shorten(driver, base, seed, run, limits));
    }
    // Refusals say the most about why it does not trade.
    if (!unfruitful?.run.history.some(({ type }) => type === "request")) unfruitful = { base, run };
    if (!limits.isGlance && isHopeless(run)) return scouted({ base, run });
    if (markets === 1) following = (await lead(driver, base, seed, run)) ?? (await hold(driver, base, seed, run));
    if (following?.isCopier) break;
  }
  return following ? scouted(following, following.note) : scouted(unfruitful as Pick<Scouted, "base" | "run">);
}

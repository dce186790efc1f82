/** What a generated run gets besides one bot on one account: other traders, a second account and a second copy. */
import { isDeepStrictEqual } from "node:util";
import { KIND_BY_NAME } from "../../simulator/faults/catalogue.ts";
import type { Fault } from "../../simulator/faults/fault.ts";
import type { OutsideTrade, World } from "../../simulator/world.ts";
import type { Cell, PlannedSignal } from "../cell.ts";
import { defaultDurationMs, lastTradeMs } from "../plan/timing.ts";
import { compact } from "../schema/shapes.ts";
import type { Dice } from "./dice.ts";
import { drawSignals } from "./signals.ts";

/** Each in runs out of a hundred. */
const ODDS = { outside: 25, otherAccount: 10, lostTags: 5, pause: 3, copies: 6, deploy: 6 };
const OTHER_ACCOUNT = "2002";
const MAGICS = [0, 0, 880_055];
/** From the bot's own signal: at its moment, while its request is on the way, and while it may be in doubt. */
const OFFSETS_MS = [0, 1, 50, 500, 3000];
const PAUSES_MS = [1000, 6000, 15_000, 40_000];
const EVERYTHING = ["market", "pending", "stops", "close", "modify", "cancel", "replace"];

export interface CompanyRules {
  readonly unreachableFaults: readonly string[];
  /** The bot is meant to survive a second copy. Most are not, and every search of theirs would find just that. */
  readonly survivesCopies: boolean;
}

function asOutside(signal: PlannedSignal, shiftMs: number, magic: number, account?: string): OutsideTrade {
  const { id, target, atMs, slippage: _slippage, priority: _priority, ttlMs: _ttlMs, ...terms } = signal;
  const renamed = { id: id.replace("s", "o"), target: target?.replace("s", "o") };
  return compact({ ...terms, ...renamed, atMs: atMs + shiftMs, magic, account });
}

/** One other trader, who either does just what the bot is asked to, which is hardest to tell apart, or anything. */
export function drawOutside(
  dice: Dice,
  signals: readonly PlannedSignal[],
  account?: string,
  alikeOdds = 40,
): OutsideTrade[] {
  const theirs = dice.percent(alikeOdds)
    ? signals.slice(0, dice.between(1, signals.length))
    : drawSignals(dice, EVERYTHING);
  const [shiftMs, magic] = [dice.pick(OFFSETS_MS), dice.pick(MAGICS)];
  return theirs.map((signal) => asOutside(signal, shiftMs, magic, account));
}

function sampled(dice: Dice, kind: string, aim: Fault["aim"]): Fault {
  const parameters = Object.entries(KIND_BY_NAME.get(kind)?.parameters ?? {}).map(([name, { samples, choices }]) => [
    name,
    dice.pick(samples ?? choices ?? []),
  ]);
  return { kind, aim, parameters: Object.fromEntries(parameters) };
}

/** The faults that `drawFaults` leaves out, and aims that name an account or a copy. */
export function withCompanyFaults(dice: Dice, cell: Cell, rules: CompanyRules, deployOdds = 50): Cell {
  const { unreachableFaults, survivesCopies } = rules;
  const { signals, world, copies = 1, durationMs } = cell;
  const has = (kind: string, percent: number): boolean => !unreachableFaults.includes(kind) && dice.percent(percent);
  const aim = (): Fault["aim"] => {
    const atMs = (signals.length > 0 ? dice.pick(signals).atMs : 0) + dice.pick(OFFSETS_MS);
    return dice.percent(50) && atMs < durationMs ? { atMs } : { nth: dice.between(1, 2) };
  };
  const faults = [...world.faults];
  if (has("lost-tags", ODDS.lostTags)) faults.push(sampled(dice, "lost-tags", aim()));
  if (has("pause", copies > 1 ? 40 : ODDS.pause))
    faults.push(sampled(dice, "pause", { ...aim(), forMs: dice.pick(PAUSES_MS) }));
  if (survivesCopies && has("deploy", deployOdds)) faults.push(sampled(dice, "deploy", aim()));
  const accounts = world.accounts ?? [];
  const aimed = faults.map((fault) => {
    const kind = KIND_BY_NAME.get(fault.kind);
    const isOfBot = kind?.family === "process";
    if (isOfBot && copies > 1 && dice.percent(50))
      return { ...fault, aim: { ...fault.aim, copy: dice.between(1, copies) } };
    if (isOfBot || kind?.needs === "signals" || accounts.length < 2 || !dice.percent(50)) return fault;
    return { ...fault, aim: { ...fault.aim, account: dice.pick(accounts).accountId } };
  });
  return { ...cell, world: { ...world, faults: aimed } };
}

/** For a cell that was invented. It draws after all else, so that the rest of the cell is what it would be alone. */
export function withCompany(dice: Dice, alone: Cell, rules: CompanyRules): Cell {
  let cell = alone;
  if (dice.percent(ODDS.outside)) {
    const account = dice.percent(ODDS.otherAccount) ? OTHER_ACCOUNT : undefined;
    const accounts = account === undefined ? undefined : [{ ...cell.world.venue, accountId: account }];
    cell = { ...cell, world: compact({ ...cell.world, accounts, outside: drawOutside(dice, cell.signals, account) }) };
  }
  const canCopy = rules.survivesCopies && !rules.unreachableFaults.includes("deploy");
  if (canCopy && dice.percent(ODDS.copies)) cell = { ...cell, copies: 2 };
  cell = withCompanyFaults(dice, cell, rules, ODDS.deploy);
  return { ...cell, durationMs: defaultDurationMs(lastTradeMs(cell), cell.world.faults) };
}

function withOutside(cell: Cell, outside: readonly OutsideTrade[]): Cell {
  return { ...cell, world: compact({ ...cell.world, outside: outside.length > 0 ? outside : undefined }) };
}

/** The cell with fewer copies or outside trades, or with plainer ones. Boldest first. */
export function* withLessCompany(cell: Cell): Generator<Cell> {
  const { copies, world } = cell;
  const { outside = [], faults } = world;
  const without = (key: "copy" | "account"): Cell => ({
    ...cell,
    world: {
      ...world,
      faults: faults.map((fault) => ({ ...fault, aim: compact({ ...fault.aim, [key]: undefined }) })),
    },
  });
  if (copies !== undefined) yield compact({ ...without("copy"), copies: undefined });
  if (outside.length > 1) yield withOutside(cell, []);
  for (const { id } of outside.toReversed()) {
    const gone = new Set([id]);
    for (const trade of outside) if (trade.target !== undefined && gone.has(trade.target)) gone.add(trade.id);
    yield withOutside(
      cell,
      outside.filter((trade) => !gone.has(trade.id)),
    );
  }
  for (const key of ["copy", "account"] as const)
    if (faults.some(({ aim }) => aim[key] !== undefined)) yield without(key);
  for (const [index, trade] of outside.entries()) {
    if (trade.target !== undefined) continue;
    if (trade.atMs > 0 && index === 0) yield withOutside(cell, outside.with(index, { ...trade, atMs: 0 }));
    const plain = compact({ ...trade, sl: undefined, tp: undefined, filling: undefined });
    if (!isDeepStrictEqual(plain, trade)) yield withOutside(cell, outside.with(index, plain));
  }
}

/** An account that was only mentioned stays like the first one, and goes when nothing mentions it any more. */
function accountsAfter(before: World, { venue, outside = [], faults }: World): World["accounts"] {
  const { accounts = [] } = before;
  const areMentioned = accounts.every(
    ({ accountId, ...rest }) =>
      accountId !== before.venue.accountId &&
      isDeepStrictEqual({ ...rest, accountId: before.venue.accountId }, before.venue),
  );
  if (!areMentioned) return accounts;
  const ids = new Set([...outside, ...faults.map(({ aim }) => aim)].flatMap(({ account }) => account ?? []));
  return ids.size > 0 ? [...ids].map((accountId) => ({ ...venue, accountId })) : undefined;
}

/** Makes a simpler cell a valid scenario again. Undefined if it aims at a copy that there no longer is. */
export function withCompanyInStep(before: Cell, simpler: Cell): Cell | undefined {
  const { copies = 1, world } = simpler;
  const most = world.faults.reduce(
    (count, { kind, aim }) => count + (kind === "deploy" ? (aim.times ?? 1) : 0),
    copies,
  );
  if (world.faults.some(({ aim }) => (aim.copy ?? 1) > most)) return undefined;
  if (!world.accounts) return simpler;
  return { ...simpler, world: compact({ ...world, accounts: accountsAfter(before.world, world) }) };
}

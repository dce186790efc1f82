/** A copier, and a bot that looks after a person's trades, do nothing until someone else has traded. */
import type { Cell } from "../../../scenarios/cell.ts";
import type { History } from "../../../simulator/history.ts";
import { MINUTE_MS } from "../../../simulator/market/calendar.ts";
import type { OutsideTrade } from "../../../simulator/world.ts";

const GOLD = { action: "sell", type: "market", symbol: "XAUUSD", side: "sell", volume: 0.2, magic: 0 } as const;
const EURO = { action: "buy", type: "market", symbol: "EURUSD", side: "buy", volume: 0.4, magic: 0 } as const;
const RESTING = { ...EURO, type: "limit", volume: 0.3 } as const;

const fromBid = (points: number) => ({ from: "bid", points }) as const;

/** A person's morning, a step at a time. It ends with nothing open. */
const STEPS: readonly Omit<OutsideTrade, "atMs">[] = [
  { ...EURO, id: "o1", sl: fromBid(-2000), tp: fromBid(2000) },
  { ...GOLD, id: "o2" },
  { ...RESTING, id: "o3", price: fromBid(-2000) },
  { ...EURO, id: "o4", action: "modify", target: "o1", sl: fromBid(-1500) },
  { ...GOLD, id: "o5", action: "close", target: "o2" },
  { ...RESTING, id: "o6", action: "cancel", target: "o3" },
  { ...EURO, id: "o7", action: "close", target: "o1" },
];

/** How many of the accounts that a bot reads are tried as its leader. */
const MOST_LEADERS = 4;

/** Each step comes two of the bot's pauses after the last, and never on a whole minute, when schedulers start it. */
export function withLeader(cell: Cell, account: string | undefined, pauseMs: number): Cell {
  const stepMs = Math.max(1, Math.ceil((2 * pauseMs) / MINUTE_MS)) * MINUTE_MS;
  const outside = STEPS.map((step, place) => ({ ...step, atMs: place * stepMs + 20_500, ...(account && { account }) }));
  return onNamedAccount({ ...cell, world: { ...cell.world, outside } }, account);
}

/** Large enough that an hour's move is a percent or so of the account. */
const HELD_LOTS = 10;

/** For a bot that waits for a position to win or lose much: one each way, with no stops, which the person never closes. */
export function withHolder(cell: Cell): Cell {
  const outside = (["buy", "sell"] as const).map((side) => {
    return { ...EURO, id: side, action: side, side, volume: HELD_LOTS, atMs: 20_500 };
  });
  return { ...cell, world: { ...cell.world, outside } };
}

/** A scenario must name an account before others can trade on it. */
function onNamedAccount(cell: Cell, accountId: string | undefined): Cell {
  const { venue, accounts = [] } = cell.world;
  if (accountId === undefined || accounts.some((named) => named.accountId === accountId)) return cell;
  return { ...cell, world: { ...cell.world, accounts: [...accounts, { ...venue, accountId }] } };
}

/** The ids of the accounts whose lists the bot read, in that order. Undefined stands for its first account. */
export function accountsRead(history: History): (string | undefined)[] {
  const marks = new Set(history.flatMap((event) => (event.type === "read" ? [event.account] : [])));
  return [...marks].slice(0, MOST_LEADERS);
}

/** The trades of a bundled scenario, moved to where and when the bot first traded. */
export function besideFirstOrder(cell: Cell, trades: readonly OutsideTrade[], history: History): Cell {
  const first = history.find((event) => event.type === "order" && event.request !== undefined);
  if (first?.type !== "order") return cell;
  const { at, account, order } = first;
  const moved = trades.map((trade) => ({
    ...trade,
    id: `other-${trade.id}`,
    atMs: at + trade.atMs,
    symbol: order.symbol,
    volume: order.volume,
    ...(account && { account }),
  }));
  const outside = [...(cell.world.outside ?? []), ...moved].sort((one, other) => one.atMs - other.atMs);
  return onNamedAccount({ ...cell, world: { ...cell.world, outside } }, account);
}

/** The rows of the table: each thing that a bot can be asked to do, as signals on one symbol. */
import type { Side } from "../../engine/ports/index.ts";

/** What the signals of an operation vary by. */
export interface Terms {
  readonly symbol: string;
  readonly side: Side;
  readonly type: "limit" | "stop";
  /** Starts each id, so that the same signals can be given for a second symbol. */
  readonly prefix: string;
}

export interface Operation {
  readonly name: string;
  readonly description: string;
  /** The request that gets the answer. */
  readonly op: "open" | "close" | "modify" | "cancel";
  readonly subject: "market order" | "pending order" | "position";
  /** The last one is the operation itself. */
  signals(terms: Terms): object[];
  /** What stands once it is done. */
  readonly outcome: { readonly lots: number; readonly working: number };
}

/** When an operation is asked, after whatever it acts on. */
export const ASKED_AT = "10s";
/** How far a pending order rests from the market. */
export const PENDING_POINTS = 300;

/** So many points from the quote, in the direction in which the side gains. */
function gaining({ side }: Terms, points: number): string {
  const signed = side === "buy" ? points : -points;
  return `${side === "buy" ? "bid" : "ask"}${signed < 0 ? "" : "+"}${signed}pt`;
}

/** Which way the market must go to reach the pending order: 1 is up. */
export function towardsOrder({ side, type }: Pick<Terms, "side" | "type">): number {
  return (side === "buy") === (type === "stop") ? 1 : -1;
}

function resting(terms: Terms, points: number): string {
  return `${terms.side === "buy" ? "ask" : "bid"}${towardsOrder(terms) < 0 ? "-" : "+"}${points}pt`;
}

function entry({ prefix, side, symbol }: Terms, at: string): object {
  return { id: `${prefix}1`, at, action: side, symbol, volume: 1 };
}

function withStops(terms: Terms, at: string): object {
  return { ...entry(terms, at), sl: gaining(terms, -700), tp: gaining(terms, 700) };
}

function pending(terms: Terms, at: string): object {
  const stops = { sl: gaining(terms, -900), tp: gaining(terms, 900) };
  return { ...entry(terms, at), type: terms.type, price: resting(terms, PENDING_POINTS), ...stops };
}

function barePending(terms: Terms, at: string): object {
  return { ...entry(terms, at), type: terms.type, price: resting(terms, PENDING_POINTS) };
}

function followUp({ prefix }: Terms, action: string, changes: object = {}): object {
  return { id: `${prefix}2`, at: ASKED_AT, action, target: `${prefix}1`, ...changes };
}

const HELD = { lots: 1, working: 0 };
const RESTING = { lots: 0, working: 1 };
const FLAT = { lots: 0, working: 0 };

const replace = (terms: Terms): object[] => [
  barePending(terms, "0s"),
  followUp(terms, "replace", { price: resting(terms, 200) }),
];

export const OPERATIONS = [
  {
    name: "open",
    description: "a market order",
    op: "open",
    subject: "market order",
    signals: (terms) => [entry(terms, ASKED_AT)],
    outcome: HELD,
  },
  {
    name: "open-with-stops",
    description: "a market order with a stop-loss and a take-profit",
    op: "open",
    subject: "market order",
    signals: (terms) => [withStops(terms, ASKED_AT)],
    outcome: HELD,
  },
  {
    name: "pending",
    description: "a limit or stop order",
    op: "open",
    subject: "pending order",
    signals: (terms) => [barePending(terms, ASKED_AT)],
    outcome: RESTING,
  },
  {
    name: "close",
    description: "the close of a whole position",
    op: "close",
    subject: "position",
    signals: (terms) => [entry(terms, "0s"), followUp(terms, "close")],
    outcome: FLAT,
  },
  {
    name: "partial-close",
    description: "the close of part of a position",
    op: "close",
    subject: "position",
    signals: (terms) => [entry(terms, "0s"), followUp(terms, "close", { volume: 0.4 })],
    outcome: { lots: 0.6, working: 0 },
  },
  {
    name: "modify-position",
    description: "a move of the stop-loss of a position that has a take-profit too",
    op: "modify",
    subject: "position",
    signals: (terms) => [withStops(terms, "0s"), followUp(terms, "modify", { sl: gaining(terms, -300) })],
    outcome: HELD,
  },
  {
    name: "modify-order",
    description: "a move of the price of a pending order that has stops",
    op: "modify",
    subject: "pending order",
    signals: (terms) => [pending(terms, "0s"), followUp(terms, "modify", { price: resting(terms, 200) })],
    outcome: RESTING,
  },
  {
    name: "cancel",
    description: "the cancel of a pending order",
    op: "cancel",
    subject: "pending order",
    signals: (terms) => [barePending(terms, "0s"), followUp(terms, "cancel")],
    outcome: FLAT,
  },
  {
    name: "replace-old",
    description: "the cancel of an order that is being replaced",
    op: "cancel",
    subject: "pending order",
    signals: replace,
    outcome: RESTING,
  },
  {
    name: "replace-new",
    description: "the new order of a replace",
    op: "open",
    subject: "pending order",
    signals: replace,
    outcome: RESTING,
  },
] as const satisfies readonly Operation[];

export type OperationName = (typeof OPERATIONS)[number]["name"];

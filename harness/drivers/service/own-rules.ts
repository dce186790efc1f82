/** What a service makes of signals when nothing goes wrong: its own size, symbol and stops, and its own rules. */
import { toUnits } from "../../../engine/ports/index.ts";
import type { Cell, PlannedSignal } from "../../../scenarios/cell.ts";
import { tells, type Webhook } from "../../../scenarios/webhook.ts";
import { claimsSuccess } from "../../../simulator/certainty.ts";
import type { Fault } from "../../../simulator/faults/fault.ts";
import type { EventOf, History } from "../../../simulator/history.ts";
import type { Signal } from "../../../simulator/signal.ts";

/** A size that is worked out from the price or the balance moves a little when a fault moves those. */
const SIZE_DRIFT = 0.25;

const REVERSES =
  "the service closes what it holds for a later buy or sell, so it must end with what it holds with no fault, or report trouble";

interface Order {
  readonly account: string | undefined;
  readonly symbol: string;
  readonly side: Signal["side"];
  readonly volume: number;
  readonly hasStops: boolean;
  isAccepted: boolean;
}

/** What a service sent for one buy or sell. */
export interface Response {
  readonly signal: Signal;
  readonly orders: Order[];
  /** It also closed or cancelled something. */
  undoes: boolean;
  /** A position that it opened was closed in full. */
  isGone: boolean;
  /** It answered with less than a 5xx. To crash, hang or raise is no rule. */
  isAnswered: boolean;
}

function isEntry({ action }: Pick<Signal, "action">): boolean {
  return action === "buy" || action === "sell";
}

/**
 * A request is for the signal whose call it came from. One from a queue, which has no call or that of a signal already
 * served, is for the oldest signal still waiting.
 */
export function responsesIn(history: History): Map<string, Response> {
  const responses = new Map<string, Response>();
  const orders = new Map<number, Order>();
  const senders = new Map<number | undefined, Response>();
  const openers = new Map<string, Response[]>();
  let latest: Signal | undefined;
  const ownerOf = ({ origin, op }: EventOf<"request">): Response | undefined => {
    const caller = responses.get(origin ?? latest?.id ?? "");
    if (op !== "open" || !caller || (origin !== undefined && caller.orders.length === 0)) return caller;
    const isServedNow = origin !== undefined && origin === latest?.id;
    return isServedNow ? caller : ([...responses.values()].find(({ orders }) => orders.length === 0) ?? caller);
  };
  for (const event of history) {
    if (event.type === "signal" && event.delivery === "first") {
      latest = event.signal;
      if (!isEntry(latest)) continue;
      responses.set(latest.id, { signal: latest, orders: [], undoes: false, isGone: false, isAnswered: false });
    } else if (event.type === "request") {
      const { body, op, account } = event;
      const owner = ownerOf(event);
      if (owner && (op === "close" || op === "cancel")) owner.undoes = true;
      if (!owner || body.action !== "open") continue;
      const { symbol, side, volume } = body;
      const order = { account, symbol, side, volume, hasStops: Boolean(body.sl || body.tp), isAccepted: false };
      owner.orders.push(order);
      orders.set(event.request, order);
      senders.set(event.request, owner);
    } else if (event.type === "order") {
      const sender = senders.get(event.request);
      const key = `${event.account} ${event.order.positionId || event.order.ticket}`;
      if (sender) openers.set(key, [...(openers.get(key) ?? []), sender]);
    } else if (event.type === "position" && event.position.volume === 0) {
      for (const opener of openers.get(`${event.account} ${event.position.identifier}`) ?? []) opener.isGone = true;
    } else if (event.type === "return" || (event.type === "exception" && (event.status ?? 500) < 500)) {
      const response = responses.get(event.signal ?? "");
      if (response) response.isAnswered = true;
    } else if (event.type === "execution" && claimsSuccess(event.result.retcode)) {
      const order = orders.get(event.request);
      if (order) order.isAccepted = true;
    }
  }
  return responses;
}

/** The service closes whole positions for a later buy or sell, so what it must hold at the end can be told. */
function isReversal(cell: Cell, calm: ReadonlyMap<string, Response>): boolean {
  const responses = [...calm.values()];
  return (
    cell.pack !== undefined &&
    cell.signals.every((signal) => isEntry(signal) && signal.type === "market") &&
    responses.some(({ undoes }) => undoes) &&
    responses.some(({ isGone }) => isGone)
  );
}

/** A fault that is timed for a signal is for its first request, which in a reversal is the close. */
export function aimedAtReversal(cell: Cell, calm: ReadonlyMap<string, Response>): Cell {
  if (!isReversal(cell, calm)) return cell;
  const reversesAt = cell.signals.filter(({ id }) => calm.get(id)?.undoes).map(({ atMs }) => atMs);
  const faults = cell.world.faults.map((fault): Fault => {
    const { op = "open", atMs = -1 } = fault.aim;
    return op === "open" && reversesAt.includes(atMs) ? { ...fault, aim: { ...fault.aim, op: "close" } } : fault;
  });
  return { ...cell, world: { ...cell.world, faults } };
}

/** Why a bundled cell is no test of this service, if it does not take the signals as they are written. */
export function ownRuleIn(cell: Cell, calm: ReadonlyMap<string, Response>): string | undefined {
  for (const { signal, orders, undoes, isAnswered } of calm.values()) {
    if (orders.length === 0 && isAnswered) {
      return `with no fault, the service sends no order for a ${signal.action} of ${signal.symbol} in it`;
    }
    // On a netting account it closes with an opposite order, which comes before or with the one that was asked for.
    const nets = orders.length > 1 && orders.some(({ side }) => side !== signal.side);
    if (nets || (undoes && !isReversal(cell, calm))) {
      return "with no fault, the service closes what it holds when a later buy or sell comes";
    }
  }
  return undefined;
}

/** A signal's volume holds for each account apart, so its size is that on one of them. */
function onFirstAccount({ orders }: Response): Order[] {
  return orders.filter(({ account }) => account === orders[0]?.account);
}

function sizeOf(orders: readonly Order[]): number {
  const accepted = orders.filter(({ isAccepted }) => isAccepted);
  const counted = accepted.length > 0 ? accepted : orders.slice(0, 1);
  return Number(counted.reduce((lots, { volume }) => lots + volume, 0).toFixed(8));
}

/** Whether the service picks its own size for a signal, and not the same on each account. */
export function sizesAccountsApart(calm: ReadonlyMap<string, Response>, webhook: Webhook): boolean {
  return [...calm.values()].some(({ signal, orders }) => {
    const sizes = orders.map(({ account }) => sizeOf(orders.filter((order) => order.account === account)));
    return !tells(webhook, signal.action, "volume") && new Set(sizes).size > 1;
  });
}

/** The signal as the service means it. What its message states, the service is held to. */
function meant(calm: Response, now: Response | undefined, webhook: Webhook): Signal {
  const { signal } = calm;
  const orders = onFirstAccount(calm);
  const [first] = orders;
  if (!first) return signal;
  const isOwnSymbol = !tells(webhook, signal.action, "symbol") || first.symbol.toUpperCase().includes(signal.symbol);
  const size = sizeOf(orders);
  const sentNow = (now?.orders.find(({ isAccepted }) => isAccepted) ?? now?.orders[0])?.volume ?? size;
  const hasDrifted = orders.length === 1 && Math.abs(sentNow - size) <= SIZE_DRIFT * size;
  return {
    ...(now?.signal ?? signal),
    symbol: isOwnSymbol ? first.symbol : signal.symbol,
    volume: tells(webhook, signal.action, "volume") ? signal.volume : hasDrifted ? sentNow : size,
  };
}

function netLots(signals: readonly PlannedSignal[]): Map<string, number> {
  const lots = new Map<string, number>();
  for (const { symbol, side, volume } of signals) {
    lots.set(symbol, Number(((lots.get(symbol) ?? 0) + (side === "buy" ? volume : -volume)).toFixed(8)));
  }
  return lots;
}

/**
 * A bundled scenario's expectations are in the lots and symbols that it wrote. Only one carries over: that every signal
 * is filled. Nor does that if a stop of the service's own was hit.
 */
function expectationsOf(cell: Cell, signals: readonly PlannedSignal[], history: History): Cell["expect"] {
  const { position = {} } = cell.expect;
  const wantsAll = [...netLots(cell.signals)].every(
    ([symbol, lots]) => position[symbol]?.min === lots && position[symbol].max === lots,
  );
  return wantsAll && !wasStopped(history) && signals.every(isEntry) ? holding(signals) : {};
}

/** Unless it reports trouble, a service that reverses must end with just the positions that it keeps with no fault. */
function afterReversal(
  signals: readonly PlannedSignal[],
  calm: ReadonlyMap<string, Response>,
  history: History,
): Cell["expect"] {
  if (wasStopped(history) || history.some(({ type }) => type === "exception" || type === "claim")) return {};
  return holding(signals.map((signal) => (calm.get(signal.id)?.isGone ? { ...signal, volume: 0 } : signal)));
}

function wasStopped(history: History): boolean {
  return history.some((event) => event.type === "deal" && event.deal.reason !== "expert");
}

function holding(signals: readonly PlannedSignal[]): Cell["expect"] {
  return {
    position: Object.fromEntries([...netLots(signals)].map(([symbol, lots]) => [symbol, { min: lots, max: lots }])),
  };
}

export interface Restated {
  readonly cell: Cell;
  readonly history: History;
  readonly caveats: readonly string[];
}

/** A run with each signal restated in the size and symbol that the service gives it with no fault. */
export function restated(
  cell: Cell,
  history: History,
  calm: ReadonlyMap<string, Response>,
  webhook: Webhook,
): Restated {
  const now = responsesIn(history);
  const terms = new Map<string, Pick<Signal, "symbol" | "volume">>();
  const written = new Map(cell.signals.map((signal) => [signal.id, signal]));
  const caveats = new Set<string>();
  let isLiteral = true;
  for (const signal of cell.signals) {
    const response = calm.get(signal.id);
    const [target, its] = [written.get(signal.target ?? ""), terms.get(signal.target ?? "")];
    const isSame = signal.volume === target?.volume || !tells(webhook, signal.action, "volume");
    const { symbol, volume } = response
      ? meant(response, now.get(signal.id), webhook)
      : { symbol: its?.symbol ?? signal.symbol, volume: its && isSame ? its.volume : signal.volume };
    terms.set(signal.id, { symbol, volume });
    const hasOwnStops =
      signal.sl === undefined && signal.tp === undefined && response?.orders.some((one) => one.hasStops);
    if (hasOwnStops || symbol !== signal.symbol || toUnits(volume) !== toUnits(signal.volume)) isLiteral = false;
    if (response?.orders.length && !tells(webhook, signal.action, "volume")) {
      const parts = onFirstAccount(response).filter(({ isAccepted }) => isAccepted).length;
      const inParts = parts > 1 ? `, in ${parts} orders` : "";
      const size = `${sizeOf(onFirstAccount(response))} lots${inParts}`;
      if (caveats.size === 0)
        caveats.add(`the service picks its own size, and is held to what it sends for a signal with no fault: ${size}`);
    }
  }
  const reverses = isReversal(cell, calm);
  if (reverses) caveats.add(REVERSES);
  if (isLiteral && !reverses) return { cell, history, caveats: [...caveats] };
  const signals = cell.signals.map((signal) => ({ ...signal, ...terms.get(signal.id) }));
  const expect = reverses ? afterReversal(signals, calm, history) : expectationsOf(cell, signals, history);
  return {
    cell: { ...cell, signals, ...(cell.pack !== undefined && { expect }) },
    history: history.map((event) =>
      event.type === "signal" ? { ...event, signal: { ...event.signal, ...terms.get(event.signal.id) } } : event,
    ),
    caveats: [...caveats],
  };
}

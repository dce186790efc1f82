/** Scenarios as they are put to a service, whose messages may say less than a signal does. */
import type { Capability } from "../../../scenarios/bot-terms.ts";
import type { Cell, PlannedSignal } from "../../../scenarios/cell.ts";
import { InputError } from "../../../scenarios/input-error.ts";
import { tells, templateFor, type Webhook } from "../../../scenarios/webhook.ts";
import { DEFAULT_VENUE } from "../../../simulator/defaults.ts";
import type { Fault } from "../../../simulator/faults/fault.ts";
import { specOf } from "../../../simulator/market/market.ts";

/** With no fault, signals come at least this far apart, so that one dropped in a rush is not taken for a rule. */
const CALM_GAP_MS = 10_000;
/** A service may take its signals off a queue once a minute. */
const CALM_TAIL_MS = 70_000;

/** What the messages can express. */
export function supportsOf(webhook: Webhook): Capability[] {
  const entriesTell = (name: string): boolean => tells(webhook, "buy", name) && tells(webhook, "sell", name);
  return [
    "market",
    ...(entriesTell("type") && entriesTell("price") ? (["pending"] as const) : []),
    ...(entriesTell("sl") && entriesTell("tp") ? (["stops"] as const) : []),
    ...(["close", "modify", "cancel", "replace"] as const).filter((action) => webhook.actions[action]),
  ];
}

/** What the message for a signal depends on, apart from the moment at which it is sent. */
function gistOf(signal: PlannedSignal, webhook: Webhook): string {
  const { action } = signal;
  const told = (["action", "side", "type", "symbol", "volume", "target"] as const).map(
    (name) => tells(webhook, action, name) && signal[name],
  );
  const named = tells(webhook, action, "id", "number") && signal.id;
  const timed = tells(webhook, action, "time", "timestamp") && Math.floor(signal.atMs / 1000);
  return JSON.stringify([
    templateFor(webhook, action),
    told,
    named,
    timed,
    tells(webhook, action, "ticket") && signal.target,
  ]);
}

/** Why the webhook's messages cannot say what the cell's signals mean. */
export function unsayable({ signals, world }: Cell, webhook: Webhook): string | undefined {
  if (new Set(signals.map((signal) => gistOf(signal, webhook))).size < signals.length) {
    return "two of its signals make the same message, so the second looks like a repeat: put {{id}} in the webhook's body";
  }
  for (const { action, target, symbol, volume } of signals) {
    if (target === undefined) continue;
    const entries = signals.filter((other) => other.target === undefined && other.symbol === symbol);
    if (entries.length > 1 && !tells(webhook, action, "target", "ticket")) {
      return `it must ${action} one of several, and that message has neither {{target}} nor {{ticket}}`;
    }
    const isShared = world.venue.account === "netting" && entries.length + (world.outside?.length ?? 0) > 1;
    if (
      isShared &&
      action === "close" &&
      tells(webhook, action, "ticket") &&
      !tells(webhook, action, "target", "volume")
    ) {
      return "it must close part of a netting position, and that message names only the whole, by its ticket";
    }
    if (
      volume !== signals.find(({ id }) => id === target)?.volume &&
      !(tells(webhook, action, "volume") && tells(webhook, "buy", "volume"))
    ) {
      return `its ${action} has a volume of its own, and the messages have no {{volume}}`;
    }
  }
  return undefined;
}

/** The cell for a service that trades one symbol; undefined if it needs several, or prices of its own. */
export function inSymbol(cell: Cell, symbol: string): Cell | undefined {
  const { signals, world } = cell;
  const written = signals[0]?.symbol ?? symbol;
  const spec = specOf(world, symbol);
  if (!spec) {
    throw new InputError(
      `The webhook's symbol ${symbol} is not known. Add to the config: symbols: { "${symbol}": { like: EURUSD } }`,
    );
  }
  if (signals.some((signal) => signal.symbol !== written)) return undefined;
  if (written === symbol) return cell;
  if (signals.some(({ price, sl, tp }) => [price, sl, tp].some((level) => typeof level === "number"))) return undefined;
  const renamed = <Fields extends { readonly symbol?: unknown }>(fields: Fields): Fields =>
    fields.symbol === written ? { ...fields, symbol } : fields;
  const faults = world.faults.map((fault) => ({
    ...fault,
    aim: renamed(fault.aim),
    parameters: renamed(fault.parameters),
  }));
  const outside = world.outside?.map(renamed);
  return {
    ...cell,
    signals: signals.map(renamed),
    world: { ...world, symbols: { ...world.symbols, [symbol]: spec }, faults, outside },
    expect: {},
  };
}

/** The same cell with the service started that much earlier. */
export function afterWarmUp(cell: Cell, warmUpMs: number): Cell {
  if (warmUpMs === 0) return cell;
  const later = <Timed extends { readonly atMs?: number }>(timed: Timed): Timed =>
    timed.atMs === undefined ? timed : { ...timed, atMs: timed.atMs + warmUpMs };
  const { world } = cell;
  const symbols = Object.entries(world.symbols).map(([name, spec]) => [
    name,
    spec.path ? { ...spec, path: spec.path.map((tick) => (tick.atMs > 0 ? later(tick) : tick)) } : spec,
  ]);
  const faults = world.faults.map((fault): Fault => ({ ...fault, aim: later(fault.aim) }));
  const outside = world.outside?.map((trade) => (trade.atMs > 0 ? later(trade) : trade));
  return {
    ...cell,
    signals: cell.signals.map(later),
    durationMs: cell.durationMs + warmUpMs,
    world: { ...world, startMs: world.startMs - warmUpMs, symbols: Object.fromEntries(symbols), faults, outside },
  };
}

/** The cell's signals, one at a time, on a broker with nothing wrong. Many cells have the same. */
export function calmCell(cell: Cell): Cell {
  let atMs = -CALM_GAP_MS;
  const signals = cell.signals.map((signal) => {
    atMs = Math.max(signal.atMs, atMs + CALM_GAP_MS);
    return { ...signal, atMs };
  });
  const { startMs, symbols, prices, venue, accounts } = cell.world;
  const { account, accountId, balance, currency, leverage, gateway, execution, timeZoneMs } = venue;
  const kept = { account, accountId, balance, currency, leverage, gateway, execution, timeZoneMs };
  return {
    name: "no-fault",
    scenario: "no-fault",
    axes: {},
    world: { startMs, symbols, prices, venue: { ...DEFAULT_VENUE, ...kept }, accounts, faults: [] },
    signals,
    durationMs: atMs + CALM_TAIL_MS,
    settleMs: 0,
    engine: {},
    expect: {},
    expectEngine: {},
    thresholds: {},
    tolerate: [],
  };
}

/** One buy, with nothing wrong. */
export function firstSignalCell(cell: Cell, symbol: string | undefined): Cell {
  const signal = {
    id: "s1",
    atMs: 0,
    action: "buy",
    side: "buy",
    type: "market",
    symbol: "EURUSD",
    volume: 1,
  } as const;
  const first = calmCell({ ...cell, signals: [signal] });
  return inSymbol(first, symbol ?? signal.symbol) ?? first;
}

import { isDeepStrictEqual } from "node:util";
import { Document, isMap, isScalar, isSeq, visit } from "yaml";
import { DEFAULT_START_MS, DEFAULT_VENUE } from "../simulator/defaults.ts";
import { KIND_BY_NAME } from "../simulator/faults/catalogue.ts";
import type { Fault } from "../simulator/faults/fault.ts";
import { crash, isAimedByTime } from "../simulator/faults/kinds/process.ts";
import type { OutsideTrade, VenueProfile, World } from "../simulator/world.ts";
import type { Cell, EngineExpectations, PlannedPrice, PlannedSignal, Range } from "./cell.ts";
import { isPlainMap } from "./files/yaml-tree.ts";
import { formatSymbols, formatVenue, mapValues, unless, withDurations } from "./format-world.ts";
import { DEFAULT_SETTLE_MS, defaultDurationMs, lastTradeMs } from "./plan/timing.ts";
import { formatDuration } from "./schema/duration.ts";
import { isDurationMetric } from "./schema/expectations.ts";
import { compact } from "./schema/shapes.ts";

function formatPrice(price: PlannedPrice | undefined): number | string | undefined {
  if (typeof price !== "object") return price;
  return price.points === 0 ? price.from : `${price.from}${price.points > 0 ? "+" : ""}${price.points}pt`;
}

function formatSignals(signals: readonly PlannedSignal[], prefix = "s"): object[] {
  const byId = new Map(signals.map((signal) => [signal.id, signal]));
  return signals.map(({ id, atMs, action, type, symbol, side: _, volume, target, price, sl, tp, ...rest }, index) => {
    const earlier = byId.get(target ?? "");
    return withDurations({
      id: unless(id, `${prefix}${index + 1}`),
      atMs,
      action,
      target,
      type: unless(type, earlier?.type ?? "market"),
      symbol: unless(symbol, earlier?.symbol),
      volume: unless(volume, earlier?.volume),
      ...mapValues({ price, sl, tp }, formatPrice),
      ...rest,
    });
  });
}

function formatOutside(trades: readonly OutsideTrade[]): object[] {
  const byId = new Map(trades.map((trade) => [trade.id, trade]));
  const own = trades.map((trade) => {
    const target = byId.get(trade.target ?? "");
    return { ...trade, magic: unless(trade.magic, target?.magic ?? 0), account: target ? undefined : trade.account };
  });
  return formatSignals(own, "o");
}

/** Each account in full, since the first one's settings are not the others' to inherit. */
function formatAccounts({ venue, accounts }: World): object {
  if (!accounts) return { venue: formatVenue(venue) };
  const { accountId, timeZoneMs } = venue;
  const isLikeFirst = (account: VenueProfile): boolean => isDeepStrictEqual({ ...account, accountId }, venue);
  // An account that the scenario only mentions leaves the first one free for the bot's own id.
  if (accounts.every(isLikeFirst) && !accounts.some((account) => account.accountId === accountId)) {
    return { venue: formatVenue(venue) };
  }
  const own = (account: VenueProfile): object =>
    formatVenue({ ...account, accountId: DEFAULT_VENUE.accountId, timeZoneMs: DEFAULT_VENUE.timeZoneMs });
  return {
    venue: { ...formatVenue({ ...DEFAULT_VENUE, timeZoneMs }), accountId },
    accounts: Object.fromEntries([venue, ...accounts].map((account) => [account.accountId, own(account)])),
  };
}

function formatFault({ kind, id, aim, parameters }: Fault): object {
  const own = mapValues(parameters, (value, key) => unless(value, KIND_BY_NAME.get(kind)?.parameters[key]?.default));
  const point = kind === crash.kind && isAimedByTime(aim) ? { point: unless(parameters.point, "time") } : {};
  return withDurations({ kind, id, ...own, ...point, ...aim });
}

function formatExact(range: Range | undefined): Range | number | undefined {
  return range?.min === range?.max ? range?.min : range;
}

function formatExpectations({ position, signals, accounts, ...rest }: EngineExpectations): object {
  return compact({
    ...rest,
    ...mapValues({ attempts: rest.attempts, orders: rest.orders, unresolved: rest.unresolved }, formatExact),
    accounts: accounts && mapValues(accounts, formatExpectations),
    position: position && mapValues(position, formatExact),
    signals: signals && mapValues(signals, ({ filled, status }) => compact({ filled: formatExact(filled), status })),
  });
}

function formatThreshold(limit: Range, metric: string): unknown {
  const ends = mapValues(compact({ ...limit }), (end) => (isDurationMetric(metric) ? formatDuration(end ?? 0) : end));
  return limit.min === undefined ? ends.max : ends;
}

/** A cell as the data of a scenario that has no other, with whatever is a default left out. */
export function scenarioOf(cell: Cell): object {
  const { startMs, venue, symbols, prices, faults } = cell.world;
  const scenario = withDurations({
    name: cell.name,
    description: cell.description,
    seed: cell.seed,
    start: startMs === DEFAULT_START_MS ? undefined : new Date(startMs).toISOString(),
    durationMs:
      cell.signals.length === 0
        ? cell.durationMs
        : unless(cell.durationMs, defaultDurationMs(lastTradeMs(cell), faults)),
    settleMs: unless(cell.settleMs, DEFAULT_SETTLE_MS),
    ...formatAccounts(cell.world),
    ...formatSymbols(symbols, venue.currency),
    prices: prices && withDurations(prices),
    copies: cell.copies,
    scout: cell.scout,
    dozeMs: cell.dozeMs,
    engine: withDurations(cell.engine),
  });
  const rest = {
    signals: formatSignals(cell.signals),
    outside: formatOutside(cell.world.outside ?? []),
    faults: faults.map(formatFault),
    expect: formatExpectations(cell.expect),
    expectEngine: formatExpectations(cell.expectEngine),
    thresholds: mapValues(cell.thresholds, formatThreshold),
    tolerate: cell.tolerate,
    maxExposure: cell.maxExposure,
  };
  const isEmpty = (value: unknown): boolean =>
    value === undefined || isDeepStrictEqual(value, isPlainMap(value) ? {} : []);
  return Object.fromEntries(Object.entries({ ...scenario, ...rest }).filter(([, value]) => !isEmpty(value)));
}

function comment(text: string): string {
  return text
    .split(/\r\n|[\n\r\u0085\u2028\u2029]/)
    .map((line) => ` ${line.replace(/\p{Cc}/gu, " ")}`)
    .join("\n");
}

/** A cell as a short YAML scenario that loads back to it. `header` goes on top as a comment. */
export function formatCell(cell: Cell, { header }: { readonly header?: string } = {}): string {
  const document = new Document(scenarioOf(cell), { aliasDuplicateObjects: false });
  visit(document, {
    Collection(_, node, ancestors) {
      const values = node.items.map((item) => (isMap(node) ? (item as { value: unknown }).value : item));
      node.flow = ancestors.length > 1 && values.every(isScalar);
    },
  });
  const faults = document.get("faults");
  for (const [index, node] of isSeq(faults) ? faults.items.entries() : []) {
    if (isMap(node))
      node.commentBefore = comment(KIND_BY_NAME.get(cell.world.faults[index]?.kind ?? "")?.description ?? "");
  }
  if (header) document.commentBefore = comment(header.trimEnd());
  return document.toString({ lineWidth: 0 });
}

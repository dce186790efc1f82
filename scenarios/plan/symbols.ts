import { SHIPPED_SYMBOLS } from "../../simulator/defaults.ts";
import { ORDINARY_NAMES, ordinaryName, ordinarySymbol } from "../../simulator/market/ordinary-symbols.ts";
import type { SymbolSpec, Tick } from "../../simulator/world.ts";
import type { Complain } from "../files/mistake.ts";
import { quote, suggest } from "../files/near-miss.ts";
import { InputError } from "../input-error.ts";
import { LIMITS } from "../limits.ts";
import { under } from "../schema/field.ts";
import type { WrittenPrices, WrittenSymbol } from "../schema/market.ts";
import type { WrittenScenario } from "../schema/scenario.ts";
import { compact } from "../schema/shapes.ts";
import { byKnownName, type Lookup, lookup } from "./names.ts";

export type TickReader = (file: string) => readonly Tick[];

type Written = Pick<
  WrittenScenario,
  "symbols" | "market" | "signals" | "outside" | "faults" | "maxExposure" | "expect"
>;

/** The ordinary symbol of that name or alias, under that name. */
function ordinary(name: string): SymbolSpec | undefined {
  const spec = ordinarySymbol(ordinaryName(name) ?? "");
  return spec && (spec.name === name ? spec : { ...spec, name });
}

/** The ordinary symbols that a scenario names, beyond those that every run lists and those that it defines. */
function namedIn({
  symbols,
  market,
  signals = [],
  outside = [],
  faults = [],
  maxExposure,
  expect,
}: Written): SymbolSpec[] {
  const limited = maxExposure instanceof Map ? maxExposure.keys() : [];
  const names = [
    ...[...(market?.keys() ?? []), ...limited],
    ...[expect, ...(expect?.accounts?.values() ?? [])].flatMap((expected) => [...(expected?.position?.keys() ?? [])]),
    ...[...signals, ...outside].map((signal) => signal?.symbol),
    ...faults.map((fault) => fault?.aim.symbol),
  ];
  const taken = [...(symbols?.keys() ?? []), ...Object.keys(SHIPPED_SYMBOLS)].map((name) => name.toUpperCase());
  const wanted = new Set(names.flatMap((name) => name?.toUpperCase() ?? []));
  return [...wanted].flatMap((name) => (taken.includes(name) ? [] : (ordinary(name) ?? [])));
}

export function symbolLookup(symbols: Readonly<Record<string, SymbolSpec>>): Lookup {
  return lookup("symbol", Object.keys(symbols), 'Your own go under "symbols".');
}

/** What a symbol of the scenario's own starts from. Its digits, contract size and price must be given. */
export function blankSymbol(name: string, currency: string): SymbolSpec {
  return {
    name,
    digits: Number.NaN,
    contractSize: Number.NaN,
    price: Number.NaN,
    baseCurrency: currency,
    profitCurrency: currency,
    marginCurrency: currency,
    volumeMin: 0.01,
    volumeMax: 100,
    volumeStep: 0.01,
    volumeLimit: 0,
    stopsLevelPoints: 0,
    freezeLevelPoints: 0,
    fillings: ["fok", "ioc"],
    tradeMode: "full",
    spreadPoints: 10,
    volatilityPoints: 3,
  };
}

function specify(name: string, written: WrittenSymbol, currency: string, complain: Complain): SymbolSpec {
  const { like, stopsLevel, freezeLevel, sessions, ...sameNames } = written;
  const isOwn = "digits" in written && "contractSize" in written && !Object.hasOwn(SHIPPED_SYMBOLS, name);
  const model =
    like && (ordinaryName(like) ?? lookup("ordinary symbol", ORDINARY_NAMES)(like, under(complain, "like")));
  const known = like === undefined ? (isOwn ? undefined : ordinary(name)) : ordinarySymbol(model ?? "");
  if (!known && !("like" in written) && !isOwn) {
    const advice = `A symbol of your own needs "like", or "digits" and "contractSize".`;
    complain([], `${quote(name)} is not an ordinary symbol. ${suggest(name, ORDINARY_NAMES)} ${advice}`, true);
  }
  const base = known ?? blankSymbol(name, currency);
  const spec: SymbolSpec = compact({
    ...base,
    ...compact({ ...sameNames, name }),
    stopsLevelPoints: stopsLevel ?? base.stopsLevelPoints,
    freezeLevelPoints: freezeLevel ?? base.freezeLevelPoints,
    sessions: sessions === null ? undefined : (sessions ?? base.sessions),
  });
  if (spec.volumeMin > spec.volumeMax) complain([], `volumeMin is above volumeMax, ${spec.volumeMax}. Change either.`);
  return spec;
}

/** Prices are whole points inside, so one that rounds to none, or to too many to add up exactly, is a mistake. */
function checkGrid({ name, digits }: SymbolSpec, prices: readonly (number | undefined)[], complain: Complain): void {
  const [least, most] = [1 / 10 ** digits, LIMITS.pricePoints / 10 ** digits];
  const outside = prices.find((one) => one !== undefined && (one < least || one > most));
  if (outside === undefined) return;
  const span = `${least.toFixed(digits)} to ${most}`;
  complain([], `With ${digits} digits, ${quote(name)} takes prices from ${span}, not ${outside}. Check its "digits".`);
}

function price(spec: SymbolSpec, written: WrittenPrices, readTicks: TickReader, complain: Complain): SymbolSpec {
  const { spread: spreadPoints, volatility: volatilityPoints, liquidity, ticks } = written;
  let path: readonly Tick[] | undefined = written.path;
  if (path && ticks !== undefined) complain(["ticks"], 'Give "path" or "ticks", not both.', true);
  try {
    if (ticks !== undefined) path = readTicks(ticks);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    for (const line of error.message.split("\n")) complain(["ticks"], line);
  }
  const start = written.price ?? path?.[0]?.bid ?? spec.price;
  checkGrid(spec, [written.price], under(complain, "price"));
  checkGrid(
    spec,
    path?.flatMap(({ bid, ask }) => [bid, ask]) ?? [],
    under(complain, ticks === undefined ? "path" : "ticks"),
  );
  return { ...spec, ...compact({ spreadPoints, volatilityPoints, liquidity, path }), price: start } as SymbolSpec;
}

/** The shipped symbols with the scenario's changes, and those that it names or defines. */
export function planSymbols(
  scenario: Written,
  currency: string,
  readTicks: TickReader,
  complain: Complain,
): Readonly<Record<string, SymbolSpec>> {
  const { symbols: written, market } = scenario;
  const named = namedIn(scenario);
  if (!written && !market && named.length === 0) return SHIPPED_SYMBOLS;
  const own = [...(written?.keys() ?? [])];
  const specs = new Map([...Object.values(SHIPPED_SYMBOLS), ...named].map((spec) => [spec.name, spec]));
  const declared = new Map([...(written ?? [])].map(([name, fields]) => [name, fields ?? { like: undefined }]));
  const spelling = lookup("symbol", [...own, ...Object.keys(SHIPPED_SYMBOLS)]);
  for (const [name, fields] of Object.entries(byKnownName(declared, spelling, under(complain, "symbols")))) {
    specs.set(name, specify(name, fields, currency, under(complain, "symbols", name)));
  }
  const priced = byKnownName(market, symbolLookup(Object.fromEntries(specs)), under(complain, "market"));
  for (const [name, spec] of specs) {
    const prices = Object.hasOwn(priced, name) ? priced[name] : undefined;
    if (prices) specs.set(name, price(spec, prices, readTicks, under(complain, "market", name)));
    const hasPrice = !Number.isNaN(spec.price) || ["price", "path", "ticks"].some((key) => key in (prices ?? {}));
    if (!hasPrice && !Number.isNaN(spec.digits)) {
      complain(
        ["symbols", name],
        `${quote(name)} has no price. Give it "price", "path" or "ticks" under "market".`,
        true,
      );
    }
  }
  return Object.fromEntries(specs);
}

/** The symbols that any retail broker has. Beyond the few that every run lists, each exists once it is asked for. */
import { forex, SHIPPED_SYMBOLS } from "../defaults.ts";
import type { SymbolSpec } from "../world.ts";

/** In the order that decides which of two comes first in a pair's name. */
const MAJORS = ["EUR", "GBP", "AUD", "NZD", "USD", "CAD", "CHF", "JPY"];
const CROSS_SPREAD_POINTS = 20;

/** The pair that prices a currency in dollars, or the dollar in it. */
export interface DollarPair {
  readonly symbol: string;
  readonly inverse: boolean;
}

function dollarPair(currency: string): DollarPair {
  const inverse = MAJORS.indexOf(currency) > MAJORS.indexOf("USD");
  return { symbol: inverse ? `USD${currency}` : `${currency}USD`, inverse };
}

function inDollars(currency: string): number {
  const { symbol, inverse } = dollarPair(currency);
  const { price } = SHIPPED_SYMBOLS[symbol] as SymbolSpec;
  return inverse ? 1 / price : price;
}

const CROSSES = MAJORS.flatMap((base, place) => MAJORS.slice(place + 1).map((profit) => [base, profit] as const))
  .filter((currencies) => !currencies.includes("USD"))
  .map(([base, profit]) => {
    const spec = forex(base + profit, 0, CROSS_SPREAD_POINTS);
    return { ...spec, price: Number((inDollars(base) / inDollars(profit)).toFixed(spec.digits)) };
  });

type Row = readonly [name: string, price: number, digits: number, contractSize: number, profitCurrency?: string];

/** Spread and a minute's move are shares of the price, in hundredths of a percent. */
function family(rows: readonly Row[], like: string, spread: number, move: number): SymbolSpec[] {
  return rows.map(([name, price, digits, contractSize, profitCurrency = "USD"]) => {
    const points = (share: number): number => Math.max(1, Math.round((price * 10 ** digits * share) / 10_000));
    const isPair = name.length === 6 && name.endsWith(profitCurrency);
    const baseCurrency = isPair ? name.slice(0, 3) : profitCurrency;
    const terms = { name, price, digits, contractSize, baseCurrency, profitCurrency, marginCurrency: baseCurrency };
    const sizes = { volumeMin: 0.01, volumeMax: 100, spreadPoints: points(spread), volatilityPoints: points(move) };
    return { ...(SHIPPED_SYMBOLS[like] as SymbolSpec), ...terms, ...sizes };
  });
}

const OTHERS = [
  ...family(
    [
      ["USDSEK", 11, 5, 100_000, "SEK"],
      ["USDNOK", 11.3, 5, 100_000, "NOK"],
      ["USDSGD", 1.36, 5, 100_000, "SGD"],
      ["USDCNH", 7.3, 5, 100_000, "CNH"],
      ["USDMXN", 20.5, 5, 100_000, "MXN"],
      ["USDZAR", 18.8, 5, 100_000, "ZAR"],
    ],
    "EURUSD",
    3,
    3,
  ),
  ...family(
    [
      ["XAGUSD", 30, 3, 5000],
      ["XPTUSD", 950, 2, 100],
      ["XPDUSD", 950, 2, 100],
      ["USOIL", 75, 2, 1000],
      ["UKOIL", 79, 2, 1000],
      ["NATGAS", 3.5, 3, 10_000],
    ],
    "XAUUSD",
    5,
    5,
  ),
  ...family(
    [
      ["US30", 42_500, 2, 1],
      ["US500", 5900, 2, 1],
      ["NAS100", 21_000, 2, 1],
      ["US2000", 2250, 2, 1],
      ["GER40", 20_500, 2, 1, "EUR"],
      ["FRA40", 7500, 2, 1, "EUR"],
      ["EU50", 5000, 2, 1, "EUR"],
      ["UK100", 8300, 2, 1, "GBP"],
      ["JP225", 38_500, 2, 100, "JPY"],
      ["AUS200", 8250, 2, 1, "AUD"],
    ],
    "XAUUSD",
    1,
    3,
  ),
  ...family(
    [
      ["ETHUSD", 3200, 2, 1],
      ["BNBUSD", 700, 2, 1],
      ["BCHUSD", 440, 2, 1],
      ["SOLUSD", 190, 2, 10],
      ["LTCUSD", 105, 2, 10],
      ["XRPUSD", 2.5, 4, 1000],
      ["ADAUSD", 1, 4, 1000],
      ["DOGEUSD", 0.35, 5, 10_000],
    ],
    "BTCUSD",
    8,
    8,
  ),
];

const ALIASES: Readonly<Record<string, string>> = {
  XAUUSD: "GOLD",
  XAGUSD: "SILVER",
  XPTUSD: "PLATINUM",
  XPDUSD: "PALLADIUM",
  USOIL: "WTI XTIUSD USOUSD CRUDE",
  UKOIL: "BRENT XBRUSD UKOUSD",
  NATGAS: "XNGUSD NGAS",
  US30: "DJ30 DJI30 WS30 USA30",
  US500: "SPX500 SP500 USA500",
  NAS100: "US100 USTEC NDX100 USA100",
  US2000: "RUSSELL2000",
  GER40: "GER30 DE40 DE30 DAX40 DAX",
  FRA40: "F40 FR40 CAC40",
  EU50: "STOXX50 EUSTX50",
  UK100: "FTSE100",
  JP225: "JPN225 NIKKEI225",
  BTCUSD: "BITCOIN BTCUSDT",
  ETHUSD: "ETHEREUM ETHUSDT",
};

const BY_NAME = new Map([...Object.values(SHIPPED_SYMBOLS), ...CROSSES, ...OTHERS].map((spec) => [spec.name, spec]));
const BY_ALIAS = new Map(
  Object.entries(ALIASES).flatMap(([name, aliases]) => aliases.split(" ").map((alias) => [alias, name] as const)),
);

export const ORDINARY_NAMES: readonly string[] = [...BY_NAME.keys()];

export function ordinarySymbol(name: string): SymbolSpec | undefined {
  return BY_NAME.get(name);
}

/** The name under which we keep what some broker calls so. Brokers write an alias in any letter case. */
export function ordinaryName(asked: string): string | undefined {
  return BY_NAME.has(asked) ? asked : BY_ALIAS.get(asked.toUpperCase());
}

export function aliasesOf(name: string): string[] {
  return ALIASES[name]?.split(" ") ?? [];
}

/** The two dollar pairs from which a cross takes its price, unless its scenario gives it prices of its own. */
export function legsOf({
  name,
  price,
  digits,
  volatilityPoints,
  path,
}: SymbolSpec): [DollarPair, DollarPair] | undefined {
  const cross = CROSSES.find((each) => each.name === name);
  if (!cross || path || price !== cross.price || digits !== cross.digits) return undefined;
  if (volatilityPoints !== cross.volatilityPoints) return undefined;
  return [dollarPair(cross.baseCurrency), dollarPair(cross.profitCurrency)];
}

import type { SymbolSpec, VenueProfile } from "./world.ts";

const HOUR_MS = 3_600_000;

/** Wednesday 15 January 2025, 10:00 UTC: midday at the broker, far from any session edge. */
export const DEFAULT_START_MS = 1_736_935_200_000;

export const DEFAULT_VENUE: VenueProfile = {
  accountId: "1001",
  account: "hedging",
  execution: "market",
  idempotency: "none",
  keyTtlMs: 24 * HOUR_MS,
  latency: { minMs: 20, maxMs: 60 },
  lagMs: { positions: 0, orders: 0, "history-orders": 0, deals: 0 },
  transitMs: 0,
  currency: "USD",
  // 100,000 hedged lots of EURUSD tie up about a tenth of this, so only a scenario that asks for it meets margin.
  balance: 1_000_000_000,
  leverage: 100,
  stopOutPercent: 50,
  timeZoneMs: 2 * HOUR_MS,
  commentLength: 31,
};

const DAY_MINUTES = 1440;
const WEEKDAYS = [0, 1, 2, 3, 4];

export function forex(name: string, price: number, spreadPoints: number): SymbolSpec {
  const baseCurrency = name.slice(0, 3);
  const profitCurrency = name.slice(3);
  return {
    name,
    digits: profitCurrency === "JPY" ? 3 : 5,
    contractSize: 100_000,
    baseCurrency,
    profitCurrency,
    marginCurrency: baseCurrency,
    volumeMin: 0.01,
    volumeMax: 100,
    volumeStep: 0.01,
    volumeLimit: 0,
    stopsLevelPoints: 10,
    freezeLevelPoints: 0,
    fillings: ["fok", "ioc"],
    tradeMode: "full",
    price,
    spreadPoints,
    volatilityPoints: 3,
    sessions: [[0, WEEKDAYS.length * DAY_MINUTES]],
  };
}

export const SHIPPED_SYMBOLS: Readonly<Record<string, SymbolSpec>> = {
  EURUSD: forex("EURUSD", 1.1, 10),
  GBPUSD: forex("GBPUSD", 1.27, 12),
  USDJPY: forex("USDJPY", 150, 12),
  USDCHF: forex("USDCHF", 0.9, 14),
  USDCAD: forex("USDCAD", 1.36, 15),
  AUDUSD: forex("AUDUSD", 0.65, 12),
  NZDUSD: forex("NZDUSD", 0.6, 16),
  XAUUSD: {
    ...forex("XAUUSD", 2400, 25),
    digits: 2,
    contractSize: 100,
    volumeMax: 50,
    sessions: WEEKDAYS.map((day) => [day * DAY_MINUTES + 60, (day + 1) * DAY_MINUTES] as const),
  },
  BTCUSD: {
    ...forex("BTCUSD", 60_000, 1500),
    digits: 2,
    contractSize: 1,
    volumeMin: 0.1,
    volumeMax: 20,
    volumeStep: 0.01,
    sessions: undefined,
  },
};

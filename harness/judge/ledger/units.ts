/** The ledger's own volume arithmetic, kept apart from the engine's so that the two cannot share a mistake. */
const UNITS_PER_LOT = 100_000_000;

export function unitsOf(lots: number): number {
  return Math.round(lots * UNITS_PER_LOT);
}

export function lotsOf(units: number): number {
  return units / UNITS_PER_LOT;
}

/** Such as "1 lot" or "0.25 lots". */
export function lotsText(units: number): string {
  const lots = Number.isInteger(units)
    ? lotsOf(units)
        .toFixed(8)
        .replace(/\.?0+$/, "")
    : String(lotsOf(units));
  return lots === "1" ? "1 lot" : `${lots} lots`;
}

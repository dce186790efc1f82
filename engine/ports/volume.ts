/** Volumes are added and compared as whole units, since 0.1 + 0.2 lots is not 0.3 in floating point. */
const UNITS_PER_LOT = 1e8;

export function toUnits(lots: number): number {
  return Math.round(lots * UNITS_PER_LOT);
}

export function toLots(units: number): number {
  return units / UNITS_PER_LOT;
}

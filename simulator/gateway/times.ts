/** The ways a moment is written on the wire. */
// biome-ignore-all lint/style/noRestrictedGlobals: Date only converts the times it is given; no clock is read

export function isoTime(epochMs: number): string {
  return new Date(epochMs).toISOString();
}

/** `2025-01-06 12:00:00.000`: a wall clock's reading, with no zone. */
export function brokerTime(brokerMs: number): string {
  return isoTime(brokerMs).replace("T", " ").replace("Z", "");
}

const ISO_TIME = /^(\d{4}-\d\d-\d\d)(?:[T ](\d\d:\d\d(?::\d\d(?:\.\d+)?)?)(Z|[+-]\d\d:?\d\d)?)?$/;

/** Epoch milliseconds, or undefined. With no zone it is UTC, so that the machine's zone cannot change a run. */
export function parseIsoTime(text: string): number | undefined {
  const match = ISO_TIME.exec(text);
  if (!match) return undefined;
  const epochMs = Date.parse(`${match[1]}T${match[2] ?? "00:00"}${match[3] ?? "Z"}`);
  // Date.parse takes 31 February for a day in March.
  const isRealDay = !Number.isNaN(epochMs) && isoTime(Date.parse(`${match[1]}`)).startsWith(`${match[1]}`);
  return isRealDay ? epochMs : undefined;
}

export function httpDate(epochMs: number): string {
  return new Date(epochMs).toUTCString();
}

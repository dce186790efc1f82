import { quote, suggest } from "../files/near-miss.ts";
import { LIMITS } from "../limits.ts";
import { commaAdvice, Refusal, scalar } from "./scalars.ts";

/** Such as `500ms`, `1.5s` or `2m`. */
export type DurationInput = `${number}${string}${"ms" | "s" | "m" | "h" | "d"}`;

const UNITS = [
  { ms: 86_400_000, names: ["d", "day", "days"] },
  { ms: 3_600_000, names: ["h", "hr", "hrs", "hour", "hours"] },
  { ms: 60_000, names: ["m", "min", "mins", "minute", "minutes"] },
  { ms: 1000, names: ["s", "sec", "secs", "second", "seconds"] },
  { ms: 1, names: ["ms", "msec", "millisecond", "milliseconds"] },
] as const;
const UNIT_MS = new Map<string, number>(UNITS.flatMap(({ ms, names }) => names.map((name) => [name, ms])));
const TERMS = /^[-+]?(?:(?:\d+(?:\.\d+)?|\.\d+)\s*[a-z]+\s*){1,5}$/;

/** Whole milliseconds, which may be negative. */
export function readDuration(value: unknown): number | Refusal {
  const text = String(value).trim().toLowerCase();
  if (/^[-+]?\d+(\.\d+)?$/.test(text)) {
    // Nothing is the same length in every unit.
    return Number(text) === 0 ? 0 : new Refusal(`${quote(value)} has no unit. Write ${text}s or ${text}ms.`);
  }
  if (!TERMS.test(text)) {
    return new Refusal(commaAdvice(text) ?? `${quote(value)} is not a duration. Write one like 500ms, 1.5s or 2m.`);
  }
  let ms = 0;
  for (const [, amount, unit = ""] of text.matchAll(/([\d.]+)\s*([a-z]+)/g)) {
    const unitMs = UNIT_MS.get(unit);
    if (unitMs === undefined) {
      return new Refusal(`${quote(unit)} is not a unit of time. ${suggest(unit, ["ms", "s", "m", "h", "d"])}`);
    }
    ms += Number(amount) * unitMs;
  }
  if (ms > LIMITS.durationMs) {
    return new Refusal(`${quote(value)} is over the limit of ${formatDuration(LIMITS.durationMs)}. Shorten it.`);
  }
  if (Math.abs(ms - Math.round(ms)) > 1e-4) {
    return new Refusal(`${quote(value)} is not a whole number of milliseconds, which is the clock's step. Round it.`);
  }
  return text.startsWith("-") ? 0 - Math.round(ms) : Math.round(ms);
}

/** In the largest unit that keeps it short and exact. */
export function formatDuration(ms: number): string {
  if (ms === 0) return "0s";
  if (Math.abs(ms) > 1000 && ms % 10 === 0 && ms % 1000 !== 0) return `${ms / 1000}s`;
  const unit = UNITS.find((candidate) => ms % candidate.ms === 0) ?? UNITS[4];
  return `${ms / unit.ms}${unit.names[0]}`;
}

export const DURATION_JSON = { type: "string", pattern: "^[-+]?(0|([0-9.]+ *[A-Za-z]+ *)+)$" };

export function duration({ min = 0, max = Infinity }: { min?: number; max?: number } = {}) {
  return scalar<number, DurationInput>(DURATION_JSON, (value) => {
    const ms = readDuration(value);
    if (ms instanceof Refusal) return ms;
    if (ms < min) return new Refusal(`${quote(value)} is too short. Use at least ${formatDuration(min)}.`);
    return ms > max ? new Refusal(`${quote(value)} is too long. Use at most ${formatDuration(max)}.`) : ms;
  });
}

/** A duration, or `none`, read as null, where a matrix or a profile must say that there is none. */
export function durationOrNone() {
  return scalar<number | null, DurationInput | "none">({ anyOf: [DURATION_JSON, { const: "none" }] }, (value) => {
    if (String(value).trim().toLowerCase() === "none") return null;
    const ms = readDuration(value);
    return ms instanceof Refusal || ms > 0
      ? ms
      : new Refusal(`${quote(value)} is too short. Use at least 1ms, or none.`);
  });
}

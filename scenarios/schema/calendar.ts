/** Dates, and spans of the trading week. */
import { quote } from "../files/near-miss.ts";
import { Refusal, scalar } from "./scalars.ts";

const INSTANT =
  /^(\d{4})[-./](\d\d)[-./](\d\d)(?:[t ]\s*(\d\d?):(\d\d)(:\d\d)?(\.\d{1,3})?)?\s*(?:z|utc|([-+]\d\d):?(\d\d))?$/i;

/** Epoch milliseconds of a year-first date and time, in UTC unless it gives an offset. */
export function readInstant(text: string): number | undefined {
  const match = INSTANT.exec(text.trim());
  if (!match) return undefined;
  const [, year, month, day, hour = "0", minute = "00", second = ":00", part = "", zoneHours, zoneMinutes] = match;
  // Date.parse turns 30 February into 2 March.
  if (Number(day) > new Date(Date.UTC(Number(year), Number(month), 0)).getUTCDate()) return undefined;
  const zone = zoneHours ? `${zoneHours}:${zoneMinutes}` : "Z";
  const ms = Date.parse(`${year}-${month}-${day}T${hour.padStart(2, "0")}:${minute}${second}${part}${zone}`);
  return ms >= 0 ? ms : undefined;
}

export const instant = scalar<number, string>(
  { type: "string", examples: ["2025-01-15T10:00:00Z"] },
  (value) =>
    readInstant(String(value)) ??
    new Refusal(`${quote(value)} is not a date from 1970 on. Write the year first, as in 2025-01-15T10:00:00Z.`),
);

const DAYS = ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"];
const DAY_MINUTES = 1440;

function readMinute(text: string): number {
  const [, word = "?", hour, minute] = /^([a-z]{3,})\s*(\d\d?):([0-5]\d)$/.exec(text.trim()) ?? [];
  const day = DAYS.findIndex((name) => name.startsWith(word));
  const inDay = Number(hour) * 60 + Number(minute);
  return day < 0 || inDay > DAY_MINUTES ? Number.NaN : day * DAY_MINUTES + inDay;
}

type Span = readonly [fromMinute: number, toMinute: number];

/** One span, or two if it runs past the end of the week. */
export const session = scalar<Span[], string>({ type: "string", examples: ["mon 00:00 - fri 24:00"] }, (value) => {
  const [from = Number.NaN, to = Number.NaN, ...more] = String(value).toLowerCase().split(/[-–]/).map(readMinute);
  if (Number.isNaN(from + to) || from === to || more.length > 0) {
    return new Refusal(`${quote(value)} is not a span of the week. Write one like mon 00:00 - fri 24:00.`);
  }
  if (from < to) return [[from, to]];
  const halves: Span[] = [
    [0, to],
    [from, DAYS.length * DAY_MINUTES],
  ];
  return halves.filter(([start, end]) => start < end);
});

export function formatSession([from, to]: Span): string {
  const format = (minute: number, day: number): string => {
    const inDay = minute - day * DAY_MINUTES;
    const clock = [Math.floor(inDay / 60), inDay % 60].map((part) => String(part).padStart(2, "0"));
    return `${DAYS[day]?.slice(0, 3)} ${clock.join(":")}`;
  };
  return `${format(from, Math.floor(from / DAY_MINUTES))} - ${format(to, Math.floor((to - 1) / DAY_MINUTES))}`;
}

/** A `datetime` is whole seconds since 1970, in no particular time zone. */

export const TIME_DATE = 1;
export const TIME_MINUTES = 2;
export const TIME_SECONDS = 4;
export const SECONDS_PER_DAY = 86_400;

/** The end of the year 3000. */
const LAST_TIME = 32_535_215_999;

/** The fields of `MqlDateTime`. */
export interface DateParts {
  year: number;
  mon: number;
  day: number;
  hour: number;
  min: number;
  sec: number;
  day_of_week: number;
  day_of_year: number;
}

export function isValidTime(time: number): boolean {
  return time >= 0 && time <= LAST_TIME;
}

/** EAs split the time on every tick, and the date seldom changes. */
let lastDate = { days: -1, year: 0, mon: 0, day: 0, dayOfYear: 0 };

function dateOf(days: number): typeof lastDate {
  if (lastDate.days === days) return lastDate;
  const date = new Date(days * SECONDS_PER_DAY * 1000);
  const year = date.getUTCFullYear();
  const dayOfYear = days - Date.UTC(year, 0, 1) / 1000 / SECONDS_PER_DAY;
  lastDate = { days, year, mon: date.getUTCMonth() + 1, day: date.getUTCDate(), dayOfYear };
  return lastDate;
}

export function splitTime(time: number, into: Partial<DateParts> = {}): DateParts {
  const days = Math.floor(time / SECONDS_PER_DAY);
  const seconds = time - days * SECONDS_PER_DAY;
  const date = dateOf(days);
  into.year = date.year;
  into.mon = date.mon;
  into.day = date.day;
  into.hour = Math.floor(seconds / 3600);
  into.min = Math.floor(seconds / 60) % 60;
  into.sec = seconds % 60;
  // The first of January 1970 was a Thursday.
  into.day_of_week = (days + 4) % 7;
  into.day_of_year = date.dayOfYear;
  return into as DateParts;
}

/** A field past its range carries into the next, so that day 32 is in the next month. */
export function joinTime({ year, mon, day, hour, min, sec }: Omit<DateParts, "day_of_week" | "day_of_year">): number {
  const time = Date.UTC(year, mon - 1, day, hour, min, sec) / 1000;
  return year >= 1970 && isValidTime(time) ? time : -1;
}

export function formatTime(time: number, flags: number): string {
  if (!isValidTime(time)) return "wrong datetime";
  const { year, mon, day, hour, min, sec } = splitTime(time);
  const two = (value: number) => String(value).padStart(2, "0");
  const parts: string[] = [];
  if (flags & TIME_DATE) parts.push(`${year}.${two(mon)}.${two(day)}`);
  if (flags & TIME_SECONDS) parts.push(`${two(hour)}:${two(min)}:${two(sec)}`);
  else if (flags & TIME_MINUTES) parts.push(`${two(hour)}:${two(min)}`);
  return parts.join(" ");
}

const DATE = /^\s*(?:(\d+)[./-](\d+)[./-](\d+)|(\d{4})(\d\d)(\d\d))/;
const CLOCK = /^[\sT]*(?:(\d\d)(\d\d)(\d\d)(?!\d)|(\d+)(?::\s*(\d+))?(?::\s*(\d+))?)/;

/** Reads `2024.01.31 12:30:00`, `31.01.2024` and `20240131 123000`. A time with no date falls on the day of `today`. */
export function parseTime(text: string, today: number): number {
  const date = DATE.exec(text);
  const clock = CLOCK.exec(text.slice(date?.[0].length ?? 0));
  const [hour = 0, min = 0, sec = 0] = numbersIn(clock);
  if (!date) return clock ? today - (today % SECONDS_PER_DAY) + hour * 3600 + min * 60 + sec : 0;
  const [first = 0, mon = 0, last = 0] = numbersIn(date);
  const [year, day] = last > 31 ? [last, first] : [first, last];
  return Math.max(0, joinTime({ year, mon, day, hour, min, sec }));
}

function numbersIn(match: RegExpExecArray | null): number[] {
  return (match?.slice(1) ?? []).filter((group) => group !== undefined).map(Number);
}

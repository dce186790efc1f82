/** Calendar arithmetic on broker time, which has no daylight saving. */

export const MINUTE_MS = 60_000;
export const DAY_MS = 1440 * MINUTE_MS;
export const WEEK_MS = 7 * DAY_MS;

/** The epoch fell on a Thursday. */
export const FIRST_SUNDAY_MS = 3 * DAY_MS;
const FIRST_MONDAY_MS = 4 * DAY_MS;

const DAYS_BEFORE_MONTH = [0, 31, 59, 90, 120, 151, 181, 212, 243, 273, 304, 334];
const MEAN_MONTH_MS = 30.436875 * DAY_MS;

export function sinceMondayMs(timeMs: number): number {
  return (((timeMs - FIRST_MONDAY_MS) % WEEK_MS) + WEEK_MS) % WEEK_MS;
}

export function nextMidnightMs(timeMs: number): number {
  return (Math.floor(timeMs / DAY_MS) + 1) * DAY_MS;
}

function leapDaysThrough(year: number): number {
  return Math.floor(year / 4) - Math.floor(year / 100) + Math.floor(year / 400);
}

/** Months are counted from January 1970. */
export function monthStartMs(month: number): number {
  const years = Math.floor(month / 12);
  const inYear = month - years * 12;
  const leapDays = leapDaysThrough(1970 + years - (inYear < 2 ? 1 : 0)) - leapDaysThrough(1969);
  return (years * 365 + leapDays + (DAYS_BEFORE_MONTH[inYear] as number)) * DAY_MS;
}

export function monthOf(timeMs: number): number {
  const guess = Math.round(timeMs / MEAN_MONTH_MS);
  return monthStartMs(guess) <= timeMs ? guess : guess - 1;
}

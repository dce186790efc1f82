/** A bot's order code that never ran while it was scouted, and so was not tested. */
import { listed } from "../../../reports/text/quantities.ts";
import type { History } from "../../../simulator/history.ts";
import type { OrderLine } from "../../run/driver.ts";

const MOST_NAMED = 6;

function unreached(lines: readonly OrderLine[], history: History): OrderLine[] {
  const reached = new Set(history.flatMap((event) => (event.type === "request" ? (event.calledFrom ?? []) : [])));
  return lines.filter(({ line }) => !reached.has(line));
}

function named(lines: readonly OrderLine[]): string {
  const names = [...new Set(lines.map(({ line }) => line))];
  const more = names.length > MOST_NAMED ? [`${names.length - MOST_NAMED} more`] : [];
  return listed([...names.slice(0, MOST_NAMED), ...more]);
}

export function notesOnUnreached(lines: readonly OrderLine[], history: History): string[] {
  const left = unreached(lines, history);
  return left.length > 0 ? [`Not tested, since no request came from there: ${named(left)}.`] : [];
}

/** A bot that only looked after a person's trades has not shown that its own entries are safe, if it has any. */
export function whyEntriesUntested(lines: readonly OrderLine[], history: History): string | undefined {
  const entries = unreached(lines, history).filter(({ mayOpen }) => mayOpen);
  const hasOpened = history.some((event) => event.type === "request" && event.op === "open");
  return hasOpened || entries.length === 0 ? undefined : `the bot opened nothing, so ${named(entries)} went untested`;
}

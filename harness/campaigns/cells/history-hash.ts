import { createHash } from "node:crypto";
import type { History, HistoryEvent } from "../../../simulator/history.ts";

/**
 * An event as it counts when two runs are compared, or undefined if it does not. The bot's own words
 * are left out: they may hold a temporary path or a process id, and no check reads them.
 */
function comparable(event: HistoryEvent): string | undefined {
  switch (event.type) {
    case "note":
    case "output":
      return undefined;
    case "exception":
    case "died":
      return JSON.stringify({ type: event.type, at: event.at, signal: "signal" in event ? event.signal : undefined });
    case "claim":
      return JSON.stringify({ ...event, claim: { ...event.claim, reason: undefined } });
    default:
      return JSON.stringify(event);
  }
}

export function hashHistory(history: History): string {
  const hash = createHash("sha256");
  for (const event of history) hash.update(comparable(event) ?? "");
  return hash.digest("hex").slice(0, 16);
}

/** Describes the first event at which two histories part; undefined if they are the same. */
export function firstDifference(first: History, second: History): string | undefined {
  const [a, b] = [first, second].map((history) => history.flatMap((event) => comparable(event) ?? [])) as [
    string[],
    string[],
  ];
  for (let index = 0; index < Math.max(a.length, b.length); index++) {
    if (a[index] === b[index]) continue;
    return `event ${index + 1} was ${a[index] ?? "missing"} and then ${b[index] ?? "missing"}`;
  }
  return undefined;
}

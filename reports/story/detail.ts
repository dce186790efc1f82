import type { HistoryEvent } from "../../simulator/history.ts";
import { shorten } from "../text/plain.ts";
import { moment } from "../text/quantities.ts";
import type { Row } from "./timeline.ts";

const MAX_VALUE_LENGTH = 2000;
const MAX_STACK_LINES = 12;

export type Fact = readonly [label: string, value: string];

/** Everything behind a row: first the bot's own reason and evidence, then the event's fields. */
export function detailOf({ event, folded }: Row): Fact[] {
  const facts = folded?.map((row): Fact => [moment(row.at), row.text]) ?? (event ? factsOf(event) : []);
  return facts.map(([label, value]) => [label, shorten(value, MAX_VALUE_LENGTH)]);
}

function factsOf(event: HistoryEvent): Fact[] {
  if (event.type === "note") {
    const { reason, evidence = [], gauges, detail } = event.note;
    return [
      ...fields({ reason }), // A bot in JavaScript may give anything here.
      ...[evidence].flat().map((item): Fact => ["evidence", spell(item)]),
      ...fields({ gauges, detail }),
    ];
  }
  if (event.type === "exception") {
    return (event.stack ?? event.message).split("\n", MAX_STACK_LINES).map((line) => ["stack", line.trim()]);
  }
  if (event.type === "claim")
    return fields({ reason: event.claim.reason, claim: { ...event.claim, reason: undefined } });
  const { type: _type, at: _at, ...rest } = event;
  return fields(rest);
}

function fields(record: object): Fact[] {
  return Object.entries(record).flatMap(([name, value]): Fact[] => (value === undefined ? [] : [[name, spell(value)]]));
}

function spell(value: unknown, nested = false): string {
  if (typeof value !== "object" || value === null) return String(value);
  if (Array.isArray(value)) return `[${value.map((item) => spell(item, true)).join(", ")}]`;
  const pairs = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([name, item]) => `${name} ${spell(item, true)}`);
  return nested ? `(${pairs.join(", ")})` : pairs.join(", ");
}

/** A service may report trouble by other means than its status: in the body of a 2xx, or in a line that it prints. */
import type { History, HistoryEvent } from "../../../simulator/history.ts";
import { SignalTokens } from "../../../simulator/signal-token.ts";

const SHOWN_CHARACTERS = 200;

/** JSON is written with a space after each colon, or with none. */
export function holdsAlarm(text: string, alarm: string | undefined): boolean {
  return alarm !== undefined && text.replace(/\s+/g, "").includes(alarm.replace(/\s+/g, ""));
}

/** Each printed alarm becomes an escalation: of the signal that it names, or else of the last to have sent anything. */
export function withAlarms(history: History, alarm: string): History {
  const tokens = new SignalTokens();
  let latest: string | undefined;
  return history.flatMap((event): HistoryEvent[] => {
    if (event.type === "signal") {
      tokens.add(event.signal.id);
      latest = event.signal.id;
    } else if (event.type === "request") latest = tokens.find(event.body) ?? event.origin ?? latest;
    if (event.type !== "output") return [event];
    const { at, copy } = event;
    const claims = event.text.split("\n").flatMap((line): HistoryEvent[] => {
      const signal = holdsAlarm(line, alarm) ? (tokens.find({ comment: line }) ?? latest) : undefined;
      const claim = { status: "unknown", reason: line.slice(0, SHOWN_CHARACTERS) } as const;
      return signal === undefined ? [] : [{ type: "claim", signal, claim, at, ...(copy && { copy }) }];
    });
    return [event, ...claims];
  });
}

/** Whether the service had answered a signal before it sent an order for it. */
export function answersFirst(history: History): boolean {
  const first = history.find(({ type }) => type === "return" || type === "request");
  return first?.type === "return" && history.some(({ type }) => type === "request");
}

/** Whether it sent orders, none of which the broker took, and reported no trouble. */
export function acknowledgesALoss(history: History): boolean {
  const has = (wanted: HistoryEvent["type"]): boolean => history.some(({ type }) => type === wanted);
  return has("request") && has("return") && !has("order") && !has("exception");
}

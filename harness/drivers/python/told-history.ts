import type { Answer, TradeResult } from "../../../engine/ports/index.ts";
import type { History, HistoryEvent } from "../../../simulator/history.ts";
import { tradeAsTold } from "./failures.ts";

/**
 * The link records answers as they reach the terminal. The bot sees less: a 429 is only 10024 to it, and an answer
 * that comes after the terminal gave up is never seen at all. Checks must hold it to what it saw.
 */
export class ToldHistory {
  /** Requests that the terminal answered by itself, whose answer from the link is left out. */
  private readonly overruled = new Set<number>();
  /** By the length that the history had at the time. */
  private readonly inserted = new Map<number, HistoryEvent[]>();

  overruleTrade(history: History, at: number, request: number, answer: Answer<TradeResult>): void {
    this.overrule(history, request, { type: "reply", request, answer, at });
  }

  overruleRead(history: History, at: number, request: number): void {
    this.overrule(history, request, { type: "read-reply", request, failure: { kind: "timeout" }, at });
  }

  of(history: History): History {
    const told: HistoryEvent[] = [];
    history.forEach((event, index) => {
      const inserted = this.inserted.get(index);
      if (inserted) told.push(...inserted);
      if (event.type !== "reply" && event.type !== "read-reply") told.push(event);
      else if (this.overruled.has(event.request)) return;
      else if (event.type === "reply") told.push({ ...event, answer: tradeAsTold(event.answer) });
      else if (event.failure?.kind === "http") told.push({ ...event, failure: { kind: "http", status: 500 } });
      else told.push(event);
    });
    return told;
  }

  private overrule(history: History, request: number, event: HistoryEvent): void {
    this.overruled.add(request);
    this.inserted.set(history.length, [...(this.inserted.get(history.length) ?? []), event]);
  }
}

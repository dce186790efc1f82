/** Says what each event of a history means, and in whose lane. */

import type { Order, TradeEvent } from "../../engine/ports/index.ts";
import type { CopyState, EventOf, HistoryEvent } from "../../simulator/history.ts";
import { shorten } from "../text/plain.ts";
import { counted, duration, listed, lots } from "../text/quantities.ts";
import { blockedPhrase } from "./blocked.ts";
import { answerPhrase, claimPhrase, codePhrase, failurePhrase, requestPhrase, signalPhrase, words } from "./phrases.ts";
import { isListRead, keyOf, pauseAskedBy, rowsOn, type Trace } from "./trace.ts";

const MAX_REASON_LENGTH = 120;

const COPY_PHRASES: Readonly<Record<CopyState, string>> = {
  started: "starts",
  paused: "freezes",
  woken: "wakes up",
  "told-to-stop": "gets SIGTERM",
  stopped: "ends",
  killed: "is killed: its time to stop is up",
  "gave-way": "gives way to the other copy",
};

export type Lane = "bot" | "link" | "broker";

/** A `read` is of a list and a `lookup` of anything else. An `echo` only repeats what other rows say. */
export type Routine = "read" | "lookup" | "event" | "note" | "print" | "echo" | "gap";

export interface Telling {
  readonly lane: Lane;
  readonly text: string;
  readonly mark?: "fault";
  /** Set on what a folded timeline sums up or leaves out. */
  readonly routine?: Routine;
  /** The list that a routine read was of. */
  readonly view?: string;
}

export function narrate(event: HistoryEvent, trace: Trace): Telling | undefined {
  switch (event.type) {
    case "signal": {
      const again = { first: "", duplicate: " again", "after-crash": " again after the crash" }[event.delivery];
      return { lane: "bot", text: `gets ${event.signal.id}${again}: ${signalPhrase(event.signal)}` };
    }
    case "request": {
      const attempt = trace.attempts.get(event.request);
      // A key changes nothing on a venue that ignores it.
      const key = attempt && trace.venue?.idempotency !== "none" && keyOf(attempt);
      return { lane: "bot", text: words(`sends #${event.request}:`, requestPhrase(event.body), key && `(key ${key})`) };
    }
    case "reply": {
      const result = event.answer.ok ? event.answer.value : undefined;
      const notes = words(result?.volume && `${lots(result.volume)} lots`, result?.replayed && "(replayed)");
      const phrase = answerPhrase(event.answer, trace.failureSeenAs);
      return { lane: "link", text: `← #${event.request}: ${phrase}${notes && `, ${notes}`}` };
    }
    case "read": {
      const read = trace.reads.get(event.request);
      if (!read || read.reply || !trace.whole) return undefined;
      return { lane: "bot", text: `reads ${event.view}: no reply`, ...(!isListRead(read) && { routine: "lookup" }) };
    }
    case "read-reply":
      return narrateRead(event, trace);
    case "news":
      return narrateNews(event.event);
    case "fault":
      return { lane: "link", text: `${event.kind}: ${event.detail}`, mark: "fault" };
    case "execution": {
      const text = `answers #${event.request}: ${codePhrase(event.result.retcode)}`;
      const attempt = trace.attempts.get(event.request);
      const heard = attempt?.reply?.answer;
      const told = attempt?.order !== undefined || (heard?.ok && heard.value.retcode === event.result.retcode);
      return { lane: "broker", text, ...(told && { routine: "echo" as const }) };
    }
    case "order":
      return {
        ...narrateOrder(event.order, event.request),
        ...(trace.outsiders.get(event.order.ticket) === event.at && { routine: "echo" }),
      };
    case "outside":
      return { lane: "broker", text: outsidePhrase(event) };
    case "copy":
      return { lane: "bot", text: COPY_PHRASES[event.state] + because(event.reason) };
    case "deal": {
      const { deal } = event;
      const maker = trace.makers.get(deal.order)?.sent.request;
      const verb = deal.entry === "in" ? "fills" : deal.entry === "inout" ? "reverses with" : "closes";
      const madeAt = trace.outsiders.get(deal.order);
      const cause = madeAt !== undefined ? "another trader's" : deal.reason === "client" ? "by hand" : deal.reason;
      const text = `${verb} ${lots(deal.volume)} lots ${maker === undefined ? `(${cause})` : `for #${maker}`}`;
      return { lane: "broker", text, ...(madeAt === event.at && { routine: "echo" as const }) };
    }
    case "position": {
      const { ticket, side, volume, symbol, sl } = event.position;
      const state = volume === 0 ? "closed" : words(side, lots(volume), symbol, sl && `sl ${sl}`);
      return { lane: "broker", text: `position ${ticket}: ${state}`, routine: "echo" };
    }
    case "claim":
      return { lane: "bot", text: `claims ${event.signal}: ${claimPhrase(event.claim)}${because(event.claim.reason)}` };
    case "return":
      return { lane: "bot", text: `returns from ${event.signal}`, routine: "echo" };
    case "exception":
      return { lane: "bot", text: `${event.status ? `answers ${event.signal}` : "throws"}: ${event.message}` };
    case "note":
      return { lane: "bot", text: `notes: ${event.note.message}${because(event.note.reason)}`, routine: "note" };
    case "output":
      return { lane: "bot", text: `prints: ${event.text.trimEnd()}`, routine: "print" };
    case "blocked":
      return { lane: "link", text: blockedPhrase(event) };
    case "crash":
      return { lane: "bot", text: `crashes, down for ${duration(event.downtimeMs)}` };
    case "restart":
      return { lane: "bot", text: "restarts" };
    case "exit":
      return {
        lane: "bot",
        text: `exits with status ${event.status}`,
        ...(event.status === 0 && { routine: "print" }),
      };
    case "died":
      return { lane: "bot", text: `dies: ${event.reason}` };
    case "belief": {
      const held = Object.entries(event.positions).map(([symbol, volume]) => `${lots(volume)} ${symbol}`);
      return { lane: "bot", text: `believes it holds ${listed(held) || "nothing"}`, routine: "echo" };
    }
    case "heal":
      return { lane: "link", text: "faults end", routine: "echo" };
    default:
      return undefined;
  }
}

function outsidePhrase({ trade, magic, result }: EventOf<"outside">): string {
  const ticket = result?.position ?? result?.order;
  const outcome = !result
    ? "nothing left"
    : ticket
      ? `${result.position ? "position" : "order"} ${ticket}`
      : codePhrase(result.retcode);
  return `${magic ? `magic ${magic}` : "a person"}, ${trade.id}: ${signalPhrase(trade)} (${outcome})`;
}

/** The start of it: the row's detail has the rest. */
function because(reason: string | undefined): string {
  return reason ? ` (${shorten(String(reason), MAX_REASON_LENGTH)})` : "";
}

function narrateRead(event: EventOf<"read-reply">, trace: Trace): Telling | undefined {
  const { request, failure, page } = event;
  const read = trace.reads.get(request);
  if (!read) return undefined;
  const { view, query } = read.asked;
  const reads = words(`reads ${view}`, query?.offset && `from row ${query.offset}`);
  if (failure) {
    const text = `${reads}: fails with ${failurePhrase(failure, trace.failureSeenAs)}`;
    return { lane: "bot", text, ...(!isListRead(read) && pauseAskedBy(event) === undefined && { routine: "lookup" }) };
  }
  if (!page) return { lane: "bot", text: reads, routine: "lookup" };
  const seen = rowsOn(page) === 0 ? "sees none" : `sees ${counted(rowsOn(page), "row")}`;
  if (page.hidden?.length)
    return { lane: "bot", text: `${reads}: ${seen}, but the broker has ${listed(page.hidden.map(String), 3)}` };
  if (!query?.offset && rowsOn(page) < page.total) return { lane: "bot", text: `${reads}: ${seen} of ${page.total}` };
  return { lane: "bot", text: `${reads}: ${seen}`, routine: "read", view };
}

function narrateNews(news: TradeEvent): Telling {
  if (news.type === "stream") return { lane: "link", text: `← event stream ${news.up ? "is back" : "breaks"}` };
  const about =
    news.type === "deal"
      ? `deal ${news.deal.ticket}, ${lots(news.deal.volume)} lots`
      : `order ${news.order.ticket} ${news.order.state}`;
  return { lane: "link", text: `← event: ${about}`, routine: "event" };
}

function narrateOrder(order: Order, request: number | undefined): Telling {
  const { ticket, state, type, remaining } = order;
  const text = words(`order ${ticket} ${state}`, state !== "filled" && `(${lots(remaining)} lots unfilled)`);
  if (state === "cancelled" || state === "rejected" || state === "expired") return { lane: "broker", text };
  if (state !== "placed" || type === "market") return { lane: "broker", text, routine: "echo" };
  return {
    lane: "broker",
    text: words(`order ${ticket} rests: ${lots(remaining)} lots`, request && `for #${request}`),
  };
}

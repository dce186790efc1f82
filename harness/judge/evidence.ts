import type { Evidence, Finding } from "../../reports/report.ts";
import type { History, HistoryEvent } from "../../simulator/history.ts";
import type { BotProfile } from "../run/driver.ts";
import type { Ledger } from "./ledger/ledger.ts";
import { ambiguityOf } from "./ledger/uncertainty.ts";

const MAX_EVENTS = 1000;
/** Signals whose story is kept from a long history, and the events kept on either side of each finding. */
const MAX_SIGNALS = 5;
const CONTEXT_EVENTS = 40;
const CALL_EVENTS = 6;
/** Longer lists of tickets are cut: a page can hold a thousand. */
const MAX_TICKETS = 50;

interface Judged {
  readonly ledger: Ledger;
  readonly profile: BotProfile;
  readonly violations: readonly Finding[];
  readonly warnings: readonly Finding[];
}

/** The history with what the ledger knows of it. A long one is cut down to the story of its first findings. */
export function evidenceOf({ ledger, profile: { failureSeenAs }, violations, warnings }: Judged): Evidence {
  const whole = ledger.history.length <= MAX_EVENTS;
  const history = (whole ? ledger.history : excerpt(ledger, [...violations, ...warnings])).map(withShortPage);
  const owners: Record<number, string> = {};
  const shown = new Set<string>();
  for (const event of history) {
    const attempt = event.type === "request" ? ledger.byRequest.get(event.request) : undefined;
    if (!attempt || attempt.pooled || attempt.intent.implied) continue;
    owners[attempt.event.request] = attempt.intent.signal.id;
    shown.add(attempt.intent.signal.id);
  }
  const ambiguities = [...shown].flatMap((signal) => {
    const intent = ledger.bySignal.get(signal);
    const ambiguity = intent && ambiguityOf(ledger, intent);
    return ambiguity ? [{ signal, ...ambiguity }] : [];
  });
  const omitted = ledger.history.length - history.length;
  return { history, omitted, owners, ambiguities, ...(failureSeenAs && { failureSeenAs }) };
}

function withShortPage(event: HistoryEvent): HistoryEvent {
  if (event.type !== "read-reply" || !event.page) return event;
  const { tickets, hidden } = event.page;
  if (tickets.length <= MAX_TICKETS && (hidden?.length ?? 0) <= MAX_TICKETS) return event;
  const page = { ...event.page, tickets: tickets.slice(-MAX_TICKETS), rows: tickets.length };
  return { ...event, page: hidden ? { ...page, hidden: hidden.slice(-MAX_TICKETS) } : page };
}

function excerpt(ledger: Ledger, findings: readonly Finding[]): History {
  const { history } = ledger;
  const first = findings.slice(0, MAX_SIGNALS);
  const kept = new Set([0, history.length - 1]);
  // They say what the accounts are called.
  for (const [seq, { type }] of history.entries()) if (type === "account" && kept.size < MAX_EVENTS / 2) kept.add(seq);
  const keep = (seq: number): void => {
    if (kept.size < MAX_EVENTS && seq >= 0 && seq < history.length) kept.add(seq);
  };
  // The calls that twins blame come first, with what surrounds them, since the diagnosis rests on them.
  for (const { calls } of first) {
    const requests = Object.values(calls ?? {}).map(({ request }) => request);
    history.forEach((event, seq) => {
      const isBlamed = "request" in event && requests.includes(event.request ?? 0);
      if (isBlamed) for (let near = seq - CALL_EVENTS; near <= seq + CALL_EVENTS; near++) keep(near);
    });
  }
  // However long ago it struck, each fault's first stroke is part of any story, and so are the first crashes.
  const struck = new Set<number>();
  history.forEach((event, seq) => {
    if (event.type === "fault" && struck.size < struck.add(event.index).size) keep(seq);
    if ((event.type === "crash" || event.type === "restart" || event.type === "copy") && kept.size < MAX_EVENTS / 4)
      keep(seq);
  });
  const isInStory = storyFilter(ledger, first);
  // Half the room at most, so that a signal retried without end leaves some for the moment of the finding.
  history.forEach((event, seq) => {
    if (kept.size < MAX_EVENTS / 2 && isInStory(event)) keep(seq);
  });
  for (const { at = ledger.endAt } of first) {
    const middle = history.findLastIndex((event) => event.at <= at);
    for (let seq = middle - CONTEXT_EVENTS; seq <= middle + CONTEXT_EVENTS; seq++) keep(seq);
  }
  if (first.length === 0) for (let seq = 0; seq < MAX_EVENTS; seq++) keep(seq);
  return history.filter((_, seq) => kept.has(seq));
}

/** Picks out the events of the findings' signals, and of the signals that share their chains. */
function storyFilter(ledger: Ledger, findings: readonly Finding[]): (event: HistoryEvent) => boolean {
  const intents = findings.flatMap(({ signal = "", request = 0 }) => {
    const intent = ledger.bySignal.get(signal) ?? ledger.byRequest.get(request)?.intent;
    return intent ? [intent, ...intent.chain.links, ...intent.chain.followers] : [];
  });
  const attempts = [...new Set(intents)].flatMap((intent) => intent.attempts);
  const signals = new Set(intents.map(({ signal }) => signal.id));
  const requests = new Set(attempts.map(({ event }) => event.request));
  const orders = new Set(attempts.flatMap((attempt) => attempt.orders.map(({ order }) => order.ticket)));
  return (event) => {
    if ("request" in event && event.request !== undefined) return requests.has(event.request);
    if (event.type === "signal") return signals.has(event.signal.id);
    if (event.type === "deal") return orders.has(event.deal.order);
    if (event.type === "note") return signals.has(event.note.signal ?? "");
    if ("signal" in event && event.signal !== undefined) return signals.has(event.signal);
    return event.type === "heal" || event.type === "copy" || event.type === "died" || event.type === "belief";
  };
}

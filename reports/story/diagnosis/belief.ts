/** Why does the bot believe something other than what the broker did? */
import { toUnits } from "../../../engine/ports/index.ts";
import type { History } from "../../../simulator/history.ts";
import { groupBy } from "../../group-by.ts";
import type { Finding } from "../../report.ts";
import { lots } from "../../text/quantities.ts";
import { claimPhrase } from "../phrases.ts";
import { eventsOf, isTerminal, type Trace } from "../trace.ts";
import type { Lead } from "./causes.ts";
import { heardBy } from "./heard.ts";

export function explainClaim(finding: Finding, trace: Trace): Lead | undefined {
  const claims = eventsOf(trace.history, "claim").filter((event) => event.signal === finding.signal);
  const event = claims.findLast(({ at }) => at === finding.at) ?? claims.at(-1);
  if (!event) return undefined;
  const place = trace.history.indexOf(event);
  const { status, filled = 0 } = event.claim;
  const attempts = [...trace.attempts.values()].filter(({ signal }) => signal === finding.signal);
  const truly = attempts.reduce((sum, attempt) => sum + attempt.filled, 0);
  const claimed = `the bot claimed ${claimPhrase(event.claim)}`;
  const before = trace.history.slice(0, place);

  const denied = status === "rejected" || status === "not-sent";
  const fromNews = toUnits(filled) > toUnits(truly) ? repeatedDeal(before) : !denied && lateStatus(before);
  if (fromNews) return fromNews;
  const attempt = attempts.findLast(({ order }) => order) ?? attempts.at(-1);
  // What was sent after the claim cannot have misled the bot into it.
  if (!attempt || attempt.place > place) return undefined;
  const heard = heardBy(attempt, place);
  const got = `#${attempt.sent.request} got ${heard.phrase}`;
  if (denied || status === "cancelled") {
    const resend = attempts.findLast((later) => later.place > attempt.place && later.place < place);
    if (heard.meaning === "unknown" && resend && heardBy(resend, place).meaning === "refused") {
      const account = `${got}, and executed. A resend, #${resend.sent.request}, was refused, and ${claimed}.`;
      return { name: "refusal-for-all", account };
    }
    if (heard.meaning === "unknown") {
      return {
        name: "timeout-as-rejection",
        account: `${got}, which leaves the outcome open. It executed, but ${claimed}.`,
      };
    }
    if (heard.meaning === "refused") return undefined;
    if (status === "cancelled") {
      return truly > 0 ? { name: "missed-fill", account: `${lots(truly)} lots filled, but ${claimed}.` } : undefined;
    }
    return { name: "wrong-codes", account: `${got}, which means accepted, but ${claimed}.` };
  }
  const account = `${got} and ${attempt.filled > 0 ? `filled ${lots(attempt.filled)} lots` : "never filled"}, but ${claimed}.`;
  if (heard.meaning === "placed") return { name: "placed-as-filled", account };
  if (heard.meaning === "partial" && status === "filled") return { name: "partial-as-filled", account };
  if (heard.meaning === "refused" || (heard.meaning === "unknown" && !attempt.order)) {
    return { name: "assumed-success", account: `${got}, but ${claimed}.` };
  }
  return undefined;
}

export function explainDrift(_finding: Finding, trace: Trace): Lead | undefined {
  if (believesMore(trace.history)) return repeatedDeal(trace.history) ?? lateStatus(trace.history) ?? unbooked(trace);
  return lateStatus(trace.history) ?? unbooked(trace);
}

/** Whether in some symbol the bot believes in a larger position than its deals add up to. */
function believesMore(history: History): boolean {
  const deals = groupBy(eventsOf(history, "deal"), ({ deal }) => deal.symbol);
  return Object.entries(eventsOf(history, "belief").at(-1)?.positions ?? {}).some(([symbol, believed]) => {
    const held = deals
      .get(symbol)
      ?.reduce((sum, { deal }) => sum + (deal.side === "buy" ? deal.volume : -deal.volume), 0);
    return Math.abs(toUnits(believed)) > Math.abs(toUnits(held ?? 0));
  });
}

function unbooked(trace: Trace): Lead | undefined {
  const unseen = eventsOf(trace.history, "deal").find(({ deal }) => {
    const maker = trace.makers.get(deal.order);
    return (
      maker?.order?.type !== "market" || ["unknown", "placed"].includes(heardBy(maker, trace.history.length).meaning)
    );
  })?.deal;
  if (!unseen) return undefined;
  const account = `Deal ${unseen.ticket} (${unseen.side} ${lots(unseen.volume)} ${unseen.symbol}) was in no reply that the bot got.`;
  return { name: "missed-fill", account };
}

function repeatedDeal(history: History): Lead | undefined {
  const deals = eventsOf(history, "news").flatMap(({ event }) => (event.type === "deal" ? [event.deal] : []));
  const copies = [...groupBy(deals, (deal) => deal.ticket).values()].find((group) => group.length > 1);
  if (!copies) return undefined;
  const [{ ticket, volume }] = copies;
  const account = `Deal ${ticket}, of ${lots(volume)} lots, happened once and reached the bot ${copies.length} times.`;
  return { name: "fills-counted-twice", account };
}

function lateStatus(history: History): Lead | undefined {
  const orders = eventsOf(history, "news").flatMap(({ event }) => (event.type === "order" ? [event.order] : []));
  for (const updates of groupBy(orders, (order) => order.ticket).values()) {
    const last = updates.at(-1) ?? updates[0];
    const newer = updates.find((order) => (isTerminal(order) && !isTerminal(last)) || order.remaining < last.remaining);
    if (newer) {
      const account = `News of order ${last.ticket} came out of order: "${newer.state}" first, then the older "${last.state}".`;
      return { name: "last-status-wins", account };
    }
  }
  return undefined;
}

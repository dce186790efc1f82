/** The bot looked before it sent again. What was wrong with the look? */
import { groupBy } from "../../group-by.ts";
import { duration, listed } from "../../text/quantities.ts";
import { failurePhrase } from "../phrases.ts";
import { type Attempt, isListRead, type Read, rowsOn, type Trace } from "../trace.ts";
import type { Lead } from "./causes.ts";

/** Undefined if it read no list between the two. */
export function explainLooking(trace: Trace, earlier: Attempt, resend: Attempt): Lead | undefined {
  const reads = [...trace.reads.values()].filter(
    (read) => isListRead(read) && read.place > earlier.place && read.place < resend.place,
  );
  const views = groupBy(reads, (read) => read.asked.view);
  const lasts = [...views.values()].flatMap((group) => group.slice(-1));
  if (lasts.length === 0) return undefined;
  const sent = `sent #${resend.sent.request}`;

  const failed = lasts.find(({ reply }) => !reply || reply.failure || reply.at > resend.sent.at);
  if (failed) {
    const how = failed.reply?.failure ? `failed with ${failurePhrase(failed.reply.failure)}` : "got no reply";
    return { name: "failed-read", account: `Its read of ${failed.asked.view} ${how}, and it ${sent} anyway.` };
  }
  const shown = reads.find((read) => shows(read, earlier));
  const cut = lasts.find(isCutShort);
  if (cut?.reply?.page && !shown) {
    const { page } = cut.reply;
    const account = `It read ${rowsOn(page)} of the ${page.total} rows of ${cut.asked.view}, stopped there, and ${sent}.`;
    return { name: "first-page", account };
  }
  if (shown) {
    return { name: "unrecognised-order", account: `Its read of ${shown.asked.view} showed it, yet it ${sent}.` };
  }
  const looked = `It read ${listed([...views.keys()])}, ${whyUnseen(lasts, earlier)}, and ${sent}.`;
  if (views.has("history-orders") || views.has("deals")) return { name: "absence-as-proof", account: looked };
  return { name: views.has("orders") ? "no-history" : "one-look", account: looked };
}

/** On a netting account the position may predate the order, so only a position that it opened shows it. */
function shows({ asked, reply }: Read, { order, result }: Attempt): boolean {
  const ticket = asked.view === "deals" ? result?.deal : order?.ticket;
  return ticket !== undefined && (reply?.page?.tickets.includes(ticket) ?? false);
}

function isCutShort({ asked, reply }: Read): boolean {
  const page = reply?.page;
  return page !== undefined && (asked.query?.offset ?? 0) + rowsOn(page) < page.total;
}

function whyUnseen(reads: readonly Read[], earlier: Attempt): string {
  const page = reads.findLast((read) => read.reply?.page?.hidden?.length)?.reply?.page;
  if (!page) return earlier.order ? "did not find it there" : "found nothing";
  return page.servedAt > page.asOf ? `got a list ${duration(page.servedAt - page.asOf)} old` : "got a list without it";
}

/** The bot looked before it sent again. What was wrong with the look? */
import { toUnits } from "../../../engine/ports/index.ts";
import { groupBy } from "../../group-by.ts";
import { duration, listed, lots } from "../../text/quantities.ts";
import { failurePhrase } from "../phrases.ts";
import { type Attempt, isListRead, type Read, rowsOn, type Trace, volumeOf } from "../trace.ts";
import type { Lead } from "./causes.ts";
import { heardBy, isSlow } from "./heard.ts";

/** A read outstanding for less than this when the bot resent is a background poll, not one that it gave up on. */
const GIVEN_UP_MS = 1000;

/** The reads that the bot can have acted on: of each list, the pages of its last pass since the reply. */
function lastLook(trace: Trace, earlier: Attempt, resend: Attempt): Read[][] {
  const from = earlier.reply && earlier.reply.place < resend.place ? earlier.reply.place : earlier.place;
  const { at } = resend.sent;
  const reads = [...trace.reads.values()].filter(
    (read) =>
      isListRead(read) &&
      read.place > from &&
      read.place < resend.place &&
      (isAnswered(read, at) || at - read.asked.at >= GIVEN_UP_MS),
  );
  return [...groupBy(reads, (read) => read.asked.view).values()].map((group) =>
    group.slice(
      Math.max(
        0,
        group.findLastIndex(({ asked }) => !asked.query?.offset),
      ),
    ),
  );
}

function isAnswered({ reply }: Read, atMs: number): boolean {
  return reply !== undefined && reply.at <= atMs;
}

/** Undefined if it read no list between the two. */
export function explainLooking(trace: Trace, earlier: Attempt, resend: Attempt): Lead | undefined {
  const passes = lastLook(trace, earlier, resend);
  const lasts = passes.flatMap((pages) => pages.slice(-1));
  if (lasts.length === 0) return undefined;
  const sent = `sent #${resend.sent.request}`;

  const failed = lasts.find((read) => read.reply?.failure || !isAnswered(read, resend.sent.at));
  if (failed) {
    const failure = failed.reply?.failure;
    const how = failure ? `failed with ${failurePhrase(failure, trace.failureSeenAs)}` : "got no reply";
    return { name: "failed-read", account: `Its read of ${failed.asked.view} ${how}, and it ${sent} anyway.` };
  }
  const shown = passes.flat().find((read) => shows(read, earlier));
  if (shown) {
    const saw = `Its read of ${shown.asked.view} showed it`;
    if (toUnits(volumeOf(resend)) >= toUnits(volumeOf(earlier))) {
      return { name: "unrecognised-order", account: `${saw}, yet it ${sent}.` };
    }
    return { name: "wrong-remainder", account: `${saw}, and it ${sent} for ${lots(volumeOf(resend))} lots more.` };
  }
  const cut = lasts.find(isCutShort);
  if (cut?.reply?.page) {
    const { page } = cut.reply;
    const rows = (cut.asked.query?.offset ?? 0) + rowsOn(page);
    const account = `It read ${rows} of the ${page.total} rows of ${cut.asked.view}, stopped there, and ${sent}.`;
    return { name: "first-page", account };
  }
  const views: string[] = lasts.map(({ asked }) => asked.view);
  const account = `It read ${listed(views)}, ${whyUnseen(lasts, earlier)}, and ${sent}.`;
  if (heardBy(earlier, resend.place).meaning !== "unknown" && !isSlow(earlier))
    return { name: "list-over-reply", account };
  if (views.includes("history-orders") || views.includes("deals")) return { name: "absence-as-proof", account };
  return { name: views.includes("orders") ? "no-history" : "one-look", account };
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

/** A script declares no intents, so its history alone can only show which orders it sent while in the dark. */
import type { Order } from "../../../../engine/ports/index.ts";
import type { History } from "../../../../simulator/history.ts";
import { isFlawed, type Look, type Sent, type Sight, sightsOf, ticketsIn } from "./sights.ts";

/** An order sent this soon after an answer that hid an outcome may be a retry, whatever was read in between. */
const RETRY_WITHIN_MS = 30_000;

type Cause = "a lost reply" | "a failed read" | "a stale or empty read";
type Accepted = Sent & { readonly order: Order; readonly acceptedAt: number };

export interface Nomination {
  readonly hidden: Accepted;
  readonly repeat: Accepted;
  readonly hiddenBy: Cause;
  /** When both had taken effect. */
  readonly at: number;
}

/** When a market order filled, or a pending one came to rest. */
export function effectAt({ order, acceptedAt, filledAt }: Sent): number | undefined {
  return order?.type === "market" ? filledAt : acceptedAt;
}

function hides({ view, at, page }: Look, sent: Sent): Cause | undefined {
  if (at < sent.sentAt) return undefined;
  if (!page) return "a failed read";
  const { filledAt } = sent;
  const isTooOld = view === "positions" && filledAt !== undefined && page.asOf < filledAt && filledAt <= page.servedAt;
  const isLeftOut = ticketsIn(view, sent).some((ticket) => page.hidden?.includes(ticket));
  return isTooOld || isLeftOut ? "a stale or empty read" : undefined;
}

function whyHidden(earlier: Sent, sentAt: number, looks: readonly Look[], isNext: boolean): Cause | undefined {
  if (!earlier.isConfirmed) {
    const mayBeRetry = isNext && sentAt - (earlier.misledAt ?? earlier.sentAt) <= RETRY_WITHIN_MS;
    if (mayBeRetry || (earlier.learntAt ?? Number.POSITIVE_INFINITY) > sentAt) return "a lost reply";
  }
  return looks.map((look) => hides(look, earlier)).find((cause) => cause !== undefined);
}

/** A script may decide on one read and make others before it sends, so it is not only the last that counts. */
function misleadingLooks({ sent, latest, flawed }: Sight): Look[] {
  return [...latest.filter(isFlawed), ...flawed.filter((look) => sent.sentAt - look.at <= RETRY_WITHIN_MS)];
}

/** Each order that the script sent while an earlier one of the same symbol and side was hidden from it. */
export function nominate(history: History): Nomination[] {
  const alike = new Map<string, Accepted[]>();
  const nominations: Nomination[] = [];
  for (const sight of sightsOf(history)) {
    const repeatAt = effectAt(sight.sent);
    if (repeatAt === undefined) continue;
    const repeat = sight.sent as Accepted;
    const key = `${repeat.order.symbol}/${repeat.order.side}/${repeat.closes}`;
    const earlier = alike.get(key) ?? [];
    alike.set(key, earlier);
    const looks = misleadingLooks(sight);
    for (let index = earlier.length - 1; index >= 0; index--) {
      const hidden = earlier[index] as Accepted;
      if (hidden.isConfirmed && looks.length === 0) continue;
      const hiddenBy = whyHidden(hidden, repeat.sentAt, looks, index === earlier.length - 1);
      if (!hiddenBy) continue;
      nominations.push({ hidden, repeat, hiddenBy, at: Math.max(repeatAt, effectAt(hidden) ?? 0) });
      break;
    }
    earlier.push(repeat);
  }
  return nominations;
}

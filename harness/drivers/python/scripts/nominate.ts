/** A script declares no intents, so its history alone can only show which orders may repeat an earlier one. */
import { type Order, toUnits } from "../../../../engine/ports/index.ts";
import type { History } from "../../../../simulator/history.ts";
import { effectAt, isFlawed, type Look, type Sent, type Sight, sightsOf, ticketsIn } from "./sights.ts";

/** An order sent this soon after an answer that hid an outcome may be a retry, whatever was read in between. */
const RETRY_WITHIN_MS = 30_000;

type Accepted = Sent & { readonly order: Order; readonly acceptedAt: number };

interface Hiding {
  readonly hiddenBy: "a lost reply" | "a failed read" | "a stale or empty read" | "a restart" | "a partial fill";
  /** When the script made the first call whose answer hid the order. A replay parts from the run here. */
  readonly since: number;
  /**
   * `direct`: it acted on what hid the order. `loose`: it has since read again or been restarted, which shifts its
   * timing against any replay. `remote`: it saw the order long ago, and is suspect only if it ignores what it reads.
   */
  readonly link: "direct" | "loose" | "remote";
}

export interface Nomination extends Hiding {
  readonly hidden: Accepted;
  readonly repeat: Accepted;
  /** When both had taken effect. */
  readonly at: number;
}

/** Whether a list that could not be read would have told of the order. */
function wouldShow({ view, at }: Look, { order, filledAt = Infinity, goneAt = Infinity }: Accepted): boolean {
  if (view === "orders") return at < filledAt && at < goneAt && order.type !== "market";
  return view !== "positions" || at < goneAt;
}

function hides(look: Look, sent: Accepted): boolean {
  const { view, at, page } = look;
  if (at < sent.sentAt) return false;
  if (!page) return wouldShow(look, sent);
  const { filledAt } = sent;
  const isTooOld = view === "positions" && filledAt !== undefined && page.asOf < filledAt && filledAt <= page.servedAt;
  return isTooOld || ticketsIn(view, sent).some((ticket) => page.hidden?.includes(ticket));
}

function byReads(earlier: Accepted, { latest }: Sight, misleading: readonly Look[]): Hiding | undefined {
  const looks = misleading.filter((look) => hides(look, earlier));
  const last = looks.findLast((look) => latest.includes(look));
  const look = last ?? looks.at(-1);
  if (!look) return undefined;
  const since = looks.reduce((first, { sentAt }) => Math.min(first, sentAt), look.sentAt);
  return { hiddenBy: look.page ? "a stale or empty read" : "a failed read", since, link: last ? "direct" : "loose" };
}

function byReply(earlier: Accepted, { sent }: Sight, isNext: boolean): Hiding | undefined {
  if (earlier.isConfirmed || (earlier.crashedAt ?? Infinity) <= sent.sentAt) return undefined;
  const isSoon = sent.sentAt - (earlier.misledAt ?? earlier.sentAt) <= RETRY_WITHIN_MS;
  const isUnseen = (earlier.learntAt ?? Infinity) > sent.sentAt;
  if (!isNext && !isUnseen) return undefined;
  const link = isSoon || (isNext && isUnseen) ? "direct" : isUnseen ? "loose" : "remote";
  return { hiddenBy: "a lost reply", since: earlier.sentAt, link };
}

function byRestart(earlier: Accepted, { sent }: Sight, isNext: boolean): Hiding | undefined {
  const { crashedAt = Infinity, goneAt = Infinity } = earlier;
  if (!isNext || crashedAt > sent.sentAt || goneAt <= sent.sentAt) return undefined;
  return { hiddenBy: "a restart", since: earlier.isConfirmed ? crashedAt : earlier.sentAt, link: "loose" };
}

function earliest(hidings: readonly Hiding[]): number {
  return Math.min(...hidings.map(({ since }) => since));
}

/** The latest of the earlier orders that was directly hidden, or else the latest that was hidden at all. */
function suspectOf(sight: Sight, earlier: readonly Accepted[]): (Hiding & { hidden: Accepted }) | undefined {
  // A script may decide on one read and make others before it sends, so it is not only the last that counts.
  const recent = sight.flawed.filter((look) => sight.sent.sentAt - look.at <= RETRY_WITHIN_MS);
  const misleading = [...recent, ...sight.latest.filter(isFlawed)];
  let fallback: ReturnType<typeof suspectOf>;
  for (let index = earlier.length - 1; index >= 0; index--) {
    const hidden = earlier[index] as Accepted;
    const isNext = index === earlier.length - 1;
    if (!isNext && hidden.isConfirmed && misleading.length === 0) continue;
    const answers = [byReply(hidden, sight, isNext), byReads(hidden, sight, misleading)].filter((each) => !!each);
    const direct = answers.find(({ link }) => link === "direct");
    // The replay of a direct suspect keeps any restart, so that its timing is that of the run.
    if (direct) return { ...direct, since: earliest(answers), hidden };
    const all = [byRestart(hidden, sight, isNext), ...answers].filter((each) => !!each);
    const hiding = all.find(({ link }) => link === "loose") ?? all[0];
    fallback ??= hiding && { ...hiding, since: earliest(all), hidden };
  }
  return fallback;
}

/** The earliest recent order that filled in part, if more has since been asked for than stayed unfilled. */
function shortfallOf({ sent }: Sight, earlier: readonly Accepted[]): ReturnType<typeof suspectOf> {
  let askedUnits = toUnits(sent.order?.volume ?? 0);
  let suspect: ReturnType<typeof suspectOf>;
  for (let index = earlier.length - 1; index >= 0; index--) {
    const hidden = earlier[index] as Accepted;
    if (sent.sentAt - hidden.sentAt > RETRY_WITHIN_MS) break;
    const { isPartial, order, goneAt = Infinity } = hidden;
    if (isPartial && order.type === "market" && goneAt > sent.sentAt && askedUnits > toUnits(order.remaining)) {
      suspect = { hiddenBy: "a partial fill", since: hidden.sentAt, link: "direct", hidden };
    }
    askedUnits += toUnits(order.volume) - toUnits(order.remaining);
  }
  return suspect;
}

function nominate(history: History, findSuspect: typeof suspectOf): Nomination[] {
  const alike = new Map<string, Accepted[]>();
  const nominations: Nomination[] = [];
  for (const sight of sightsOf(history)) {
    const repeatAt = effectAt(sight.sent);
    if (repeatAt === undefined) continue;
    const repeat = sight.sent as Accepted;
    const key = `${repeat.order.symbol}/${repeat.order.side}/${repeat.closes}`;
    const earlier = alike.get(key) ?? [];
    alike.set(key, earlier);
    const suspect = findSuspect(sight, earlier);
    if (suspect) nominations.push({ ...suspect, repeat, at: Math.max(repeatAt, effectAt(suspect.hidden) ?? 0) });
    earlier.push(repeat);
  }
  return nominations;
}

/** Each order that the script sent while an earlier one of the same symbol and side was hidden from it. */
export function sentInTheDark(history: History): Nomination[] {
  return nominate(history, suspectOf);
}

/** Each order that may be a partly filled one, sent again without taking off what filled. */
export function sentAfterPartialFill(history: History): Nomination[] {
  return nominate(history, shortfallOf).map((nomination) => {
    const { at, hidden, repeat } = nomination;
    return { ...nomination, at: Math.max(at, hidden.lastFilledAt ?? 0, repeat.lastFilledAt ?? 0) };
  });
}

/** Gives an intent back the orders that it sent and the journal lost, so that it does not send them again. */
import type { EngineContext } from "../context.ts";
import type { Intent, LiveGeneration } from "../intents/intent.ts";
import { digest, untag } from "../intents/marks.ts";
import type { Generation } from "../intents/record.ts";
import { askedUnitsOf, filledUnitsOf, isUnsettled, positionsOf } from "../intents/transition.ts";
import { opposite, toLots, toUnits } from "../ports/index.ts";
import { type Orphan, UNKNOWN_VOLUME } from "../reconcile/orphans.ts";
import { entryGenerations, isClose, rootTerms } from "./target.ts";

export function orphansOf({ orphans, settings }: EngineContext, intent: Intent): Orphan[] {
  const { record } = intent;
  if (orphans.isEmpty || !(intent.isEntry || isClose(intent))) return [];
  const magic = rootTerms(intent.chain).magic ?? settings.magic;
  const side = intent.isEntry ? record.side : opposite(record.side);
  // Another engine on the account, with its own journal and magic number, may use the same ids.
  return orphans
    .of(digest(intent.id))
    .filter(
      ({ generation: { request } }) =>
        request.symbol === record.symbol && request.side === side && (request.magic ?? 0) === magic,
    )
    .sort((a, b) => a.ticket - b.ticket);
}

/** True if there were any. None of the intent's requests may be in flight. */
export function adoptOrphans(context: EngineContext, intent: Intent): boolean {
  const { orphans, matcher } = context;
  const { record } = intent;
  // The entry that it replaced may have left no order, and so be taken for new. That must be stopped first, as ever.
  const isClearing = record.request.action === "replace" && record.wantedUnits === undefined && !record.ending;
  const own = isClearing ? [] : orphansOf(context, intent);
  if (own.length === 0) return false;
  const reason = "the broker has orders for it that the journal lacks, and they are not sent again";
  context.emit(
    intent,
    { type: "alert", alert: "journal-behind" },
    reason,
    own.map(({ ticket }) => `order ${ticket}`),
  );
  for (const orphan of own) {
    orphans.remove(orphan);
    const generation = generationOf(intent, orphan);
    // Those that left no order were refused, or were the cancel that begins a replacement.
    while (record.generations.length + 1 < (untag(orphan.tag)?.ordinal ?? 0)) {
      append(context, intent, {
        ...generation,
        request: { action: "cancel", order: 0 },
        attempts: [{ outcome: "no" }],
        orders: [],
      });
    }
    const live = append(context, intent, generation);
    record.wantedUnits ??= record.request.action === "open" ? toUnits(record.request.volume) : askedUnitsOf(generation);
    matcher.track(live);
    matcher.bind(live, orphan.ticket);
    context.poller.follow(live);
    context.heard(live);
  }
  context.register.store(intent);
  return true;
}

function generationOf({ record, chain, isEntry }: Intent, { generation }: Orphan): Generation {
  const { request, orders } = generation;
  const wanted = ("volume" in record.request ? record.request.volume : undefined) ?? rootTerms(chain).volume;
  const volume = request.volume === UNKNOWN_VOLUME ? toLots(toUnits(wanted) - filledUnitsOf(record)) : request.volume;
  const close = { action: "close", position: orders[0]?.positionId ?? 0, volume, comment: request.comment } as const;
  const adopted = request.type !== "market" && isUnsettled(generation) ? "resting" : "ended";
  return { ...generation, request: isEntry ? { ...request, volume } : close, adopted };
}

function append({ clock }: EngineContext, intent: Intent, generation: Generation): LiveGeneration {
  const ordinal = intent.record.generations.push(generation);
  const live = { intent, generation, ordinal, lastSentAtMs: clock.monotonicMs() };
  intent.generations.push(live);
  return live;
}

/**
 * Whether a close that the journal lost has taken from the chain's netting position. There is then no telling what is
 * left of the chain's share, and closing it in full could take another's.
 */
export async function lostCloseOf(
  { orphans, reader, settings }: EngineContext,
  { chain, record }: Intent,
): Promise<number | undefined> {
  if (orphans.isEmpty) return undefined;
  const orders = entryGenerations(chain.entries).flatMap(({ generation }) => generation.orders);
  const magic = rootTerms(chain).magic ?? settings.magic;
  const lost = orphans.all().find(
    ({
      ticket,
      generation: {
        request,
        orders: [closing],
      },
    }) =>
      request.side !== record.side &&
      (request.magic ?? 0) === magic &&
      closing?.filledUnits &&
      orders.some((order) => order.ticket < ticket && positionsOf(order).includes(closing.positionId ?? 0)),
  );
  return lost && (await reader.accountMode()) !== "hedging" ? lost.ticket : undefined;
}

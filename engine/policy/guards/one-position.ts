/** Refuses a second position for a symbol and magic number. */
import type { EngineContext } from "../../context.ts";
import type { Chain, Intent } from "../../intents/intent.ts";
import type { Ending } from "../../intents/record.ts";
import { positionsOf } from "../../intents/transition.ts";
import { entryGenerations, isClose, rootTerms, showsGone, sumFilledUnits } from "../../orders/target.ts";
import { guarded, insist } from "../../orders/turn.ts";
import type { Answer, Order, Position } from "../../ports/index.ts";
import type { Listing } from "../../reconcile/pages.ts";

function magicOf({ settings }: EngineContext, chain: Chain): number {
  return rootTerms(chain).magic ?? settings.magic;
}

function rivalsOf(context: EngineContext, { record, chain }: Intent): Set<Chain> {
  const key = `${magicOf(context, chain)}/${record.symbol}`;
  const chains = context.register.holders.get(key) ?? new Set();
  context.register.holders.set(key, chains);
  return chains;
}

/** Entries queue up as they are submitted, so that of two at once the first wins. */
export function enlist(context: EngineContext, intent: Intent): void {
  if (context.settings.onePosition && intent.isEntry) rivalsOf(context, intent).add(intent.chain);
}

/**
 * The lists alone are not enough: a market order in transit, or in the window where no list shows it, is known
 * only to the engine that sent it.
 */
export async function secondPositionBar(context: EngineContext, intent: Intent): Promise<Ending | undefined> {
  const { reader, reconciler } = context;
  let rival = firstRival(context, intent);
  if (rival && rival.live.size === 0) {
    await reconciler.look({ generations: entryGenerations(rival.entries), dealsSince: true });
    rival = firstRival(context, intent);
  }
  if (rival) return guarded(`intent ${rival.members[0]?.id} holds, or may hold, a position already`);
  const { symbol } = intent.record;
  const magic = magicOf(context, intent.chain);
  const isRival = (row: Order | Position): boolean => row.symbol === symbol && (row.magic ?? 0) === magic;
  // Orders come first, or one that became a position between the two reads would show in neither.
  const orders = await insist(context, intent, "the orders", () => reader.orders().then(whole));
  if (!("value" in orders)) return orders;
  const order = orders.value.find((row) => isRival(row) && row.type === "market" && row.positionId === 0);
  if (order) return guarded(`market order ${order.ticket} is still in transit`);
  const positions = await insist(context, intent, "the positions", () => reader.positions().then(whole));
  if (!("value" in positions)) return positions;
  const position = positions.value.find(isRival);
  return position && guarded(`position ${position.ticket} is already open`);
}

function whole<Row>({ rows, failure }: Listing<Row>): Answer<readonly Row[]> {
  return failure ? { ok: false, failure } : { ok: true, value: rows };
}

function firstRival(context: EngineContext, intent: Intent): Chain | undefined {
  const chains = rivalsOf(context, intent);
  for (const chain of chains) {
    if (chain === intent.chain) break;
    if (mayHold(context, chain)) return chain;
    chains.delete(chain);
  }
  return undefined;
}

/** Whether a chain is still trading, or has a fill that it has not closed and that the deals do not show gone. */
export function mayHold(context: EngineContext, { entries, members }: Chain): boolean {
  if (entries.some(({ record }) => !record.ending)) return true;
  // On a netting account a position can outlive every chain that had a share in it.
  const closes = members.filter(isClose);
  if (sumFilledUnits(closes) >= sumFilledUnits(entries)) return false;
  return entryGenerations(entries).some(({ generation, intent }) =>
    generation.orders.some(
      (order) =>
        order.filledUnits > 0 && !positionsOf(order).every((id) => showsGone(context, order, id, intent.record.side)),
    ),
  );
}

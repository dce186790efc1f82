/** On a netting account an order replaces the stops of the position that it joins, and removes those that it lacks. */
import type { EngineContext } from "../context.ts";
import type { Intent } from "../intents/intent.ts";
import { identifierOf } from "../orders/target.ts";
import { distanceDefect } from "../policy/guards/symbol-rules.ts";
import { DoublingDelay } from "../policy/retry/doubling.ts";
import { type OpenRequest, type SymbolInfo, sleep } from "../ports/index.ts";
import { type LevelName, type Levels, namesOf, pick, STOPS, wantedOf } from "./controller.ts";
import { hasStood, LOOKS_BEFORE_WRITING, observe } from "./sightings.ts";

/**
 * Has the position's controller learn its stops beforehand, and gives those that the order leaves out. Undefined if no
 * list shows a position to join.
 */
export async function stopsAtStake(
  context: EngineContext,
  { record }: Intent,
  order: Levels,
): Promise<Levels | undefined> {
  const { controllers, reader, fillStore } = context;
  const { symbol, side } = record;
  const lacking = STOPS.filter((name) => order[name] === undefined);
  const mode = lacking.length > 0 ? await reader.accountMode() : undefined;
  if (lacking.length === 0 || mode === "hedging") return {};
  const position = mode && (await reader.positions()).rows.find((row) => row.symbol === symbol && row.side === side);
  if (!position) return undefined;
  const identity = { kind: "position", id: identifierOf(context, position), side } as const;
  if (fillStore.showsClosed(identity.id, side)) return undefined;
  const controller = controllers.find(identity) ?? controllers.create(identity, symbol);
  observe(context, controller, position);
  // What a modify is only now asking for may yet be refused.
  const holder = controllers.holderOf(controller);
  const wanted = wantedOf(controller.wishes.filter(({ intent }) => !holder || intent !== holder.id));
  return pick(
    wanted,
    lacking.filter((name) => wanted[name]),
  );
}

/** The same, with more looks while the deals say that there is a position. Undefined if it never shows. */
async function insistOnStops(context: EngineContext, intent: Intent, order: Levels): Promise<Levels | undefined> {
  const { baseDelayMs: firstDelayMs, maxDelayMs } = context.settings.retry;
  const delay = new DoublingDelay({ firstDelayMs, maxDelayMs });
  for (let looks = 1; ; looks++) {
    const stops = await stopsAtStake(context, intent, order);
    // Its stop-loss may have closed it unheard.
    if (!stops && looks === 1 && hasStood(context, intent.record)) await context.reconciler.catchUp();
    if (stops || !hasStood(context, intent.record)) return stops ?? {};
    if (looks === LOOKS_BEFORE_WRITING) return undefined;
    await sleep(context.clock, delay.take());
  }
}

/** The stops that a market order can carry for its position, which then is never without them. Undefined if unseen. */
export async function stopsToInherit(
  context: EngineContext,
  intent: Intent,
  order: Levels & Partial<Pick<OpenRequest, "type">>,
  info: SymbolInfo,
): Promise<Levels | undefined> {
  if ((order.type ?? "market") !== "market") {
    await stopsAtStake(context, intent, order);
    return {};
  }
  const stops = await insistOnStops(context, intent, order);
  if (!stops || namesOf(stops).length === 0) return stops;
  const quote = await context.reader.quote(info.name);
  const fits = (name: LevelName): boolean =>
    quote.ok && !distanceDefect(info, quote.value, { side: intent.record.side, type: "market", [name]: stops[name] });
  return pick(stops, STOPS.filter(fits));
}

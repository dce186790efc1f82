/** Brokers differ, and a bot is written for its own. Where ours refuses what many take, it is tested on one of those. */
import { RETCODE } from "../../../engine/ports/index.ts";
import type { History } from "../../../simulator/history.ts";
import { ordinarySymbol } from "../../../simulator/market/ordinary-symbols.ts";
import type { World } from "../../../simulator/world.ts";

const USUAL_LEAST_LOTS = 0.01;
const HIGH_LEVERAGE = 1000;

export interface OtherBroker {
  readonly world: World;
  readonly note: string;
}

export function refusedRequests(history: History, retcode: number): number[] {
  return history.flatMap((event) =>
    event.type === "execution" && event.result.retcode === retcode ? event.request : [],
  );
}

function withReturnFilling(world: World, history: History): OtherBroker | undefined {
  if (world.venue.execution !== "market" || refusedRequests(history, RETCODE.INVALID_FILL).length === 0)
    return undefined;
  return {
    world: { ...world, venue: { ...world.venue, execution: "exchange" } },
    note:
      "A broker with market execution, the usual kind, refused all its orders for their filling mode (10030). " +
      "It was tested on one with exchange execution, which takes RETURN.",
  };
}

/** A least volume that the user has changed is their broker's, and stays. */
function withSmallerLots(world: World, history: History): OtherBroker | undefined {
  const refused = new Set(refusedRequests(history, RETCODE.INVALID_VOLUME));
  for (const event of history) {
    if (event.type !== "request" || !refused.has(event.request) || event.body.action !== "open") continue;
    const { symbol, volume } = event.body;
    const usual = ordinarySymbol(symbol);
    const spec = world.symbols[symbol] ?? usual;
    if (!spec || spec.volumeMin !== usual?.volumeMin || volume < USUAL_LEAST_LOTS || volume >= spec.volumeMin) continue;
    return {
      world: { ...world, symbols: { ...world.symbols, [symbol]: { ...spec, volumeMin: USUAL_LEAST_LOTS } } },
      note:
        `A broker that takes no less than ${spec.volumeMin} lots of ${symbol} refused its order (10014). ` +
        `It was tested on one that takes ${USUAL_LEAST_LOTS}.`,
    };
  }
  return undefined;
}

export function withMoreLeverage(world: World, history: History): OtherBroker | undefined {
  const { leverage } = world.venue;
  if (leverage >= HIGH_LEVERAGE || refusedRequests(history, RETCODE.NO_MONEY).length === 0) return undefined;
  return {
    world: { ...world, venue: { ...world.venue, leverage: HIGH_LEVERAGE } },
    note: `At 1:${leverage} an order was refused for lack of margin (10019). It was tested at 1:${HIGH_LEVERAGE}.`,
  };
}

export function otherBroker(
  world: World,
  history: History,
  { hasTraded }: { hasTraded: boolean },
): OtherBroker | undefined {
  const other = withSmallerLots(world, history);
  return other || hasTraded ? other : (withReturnFilling(world, history) ?? withMoreLeverage(world, history));
}

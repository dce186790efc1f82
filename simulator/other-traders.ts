/** Carries out a scenario's `outside` trades. They go straight to the broker, so no fault of the link touches them. */
import { RETCODE, type TradeRequest, type TradeResult, toLots, toUnits } from "../engine/ports/index.ts";
import { withAbsolutePrices } from "./absolute-prices.ts";
import type { Accounts } from "./accounts.ts";
import type { Broker } from "./broker/contract.ts";
import { claimsSuccess, isWorking } from "./certainty.ts";
import type { Simulation } from "./contract.ts";
import type { Signal } from "./signal.ts";
import type { OutsideTrade } from "./world.ts";

/** What a buy or sell, and its replacements, have made. */
interface Chain {
  readonly orders: number[];
  closedUnits: number;
}

function filledUnits(broker: Broker, { orders }: Chain): number {
  const all = orders.flatMap((ticket) => broker.order(ticket) ?? []);
  return all.reduce((units, { volume, remaining }) => units + toUnits(volume) - toUnits(remaining), 0);
}

/** The requests that do what the signal asks, as things stand. */
function* requestsFor(signal: Signal, chain: Chain, broker: Broker): Generator<TradeRequest> {
  const { action, type, symbol, side, price, sl, tp, filling } = signal;
  const orders = chain.orders.flatMap((ticket) => broker.order(ticket) ?? []);
  const working = orders.filter(isWorking);
  const positions = broker
    .openPositions(symbol)
    .flatMap((ticket) => broker.position(ticket) ?? [])
    .filter((held) => held.side === side && orders.some(({ positionId }) => positionId === held.identifier));
  if (action === "cancel" || action === "replace") {
    for (const { ticket } of working) yield { action: "cancel", order: ticket };
  }
  if (action === "modify") {
    for (const order of working) {
      const levels = { price: price ?? order.price, sl: sl ?? order.sl, tp: tp ?? order.tp };
      yield { action: "modify-order", order: order.ticket, ...levels };
    }
    for (const held of (sl ?? tp) === undefined ? [] : positions) {
      yield { action: "modify-position", position: held.ticket, sl: sl ?? held.sl, tp: tp ?? held.tp };
    }
  } else if (action === "close") {
    // A netting position may hold the bot's volume too.
    let left = Math.min(toUnits(signal.volume), filledUnits(broker, chain) - chain.closedUnits);
    for (const held of positions) {
      const units = Math.min(left, toUnits(held.volume));
      left -= units;
      if (units > 0) yield { action: "close", position: held.ticket, volume: toLots(units), filling };
    }
  } else if (action !== "cancel") {
    const units = toUnits(signal.volume) - filledUnits(broker, chain);
    if (units > 0) yield { action: "open", symbol, side, type, volume: toLots(units), price, sl, tp, filling };
  }
}

export function scheduleOutside(simulation: Simulation, accounts: Accounts, trades: readonly OutsideTrade[]): void {
  const chains = new Map<string | undefined, Chain>();
  const { timeline } = accounts.first.targets;

  function carryOut({ magic, comment, account, ...planned }: OutsideTrade): void {
    const { broker, log } = (account === undefined ? accounts.first : accounts.named(account)).targets;
    const signal = withAbsolutePrices(planned, simulation);
    const chain = chains.get(signal.target) ?? { orders: [], closedUnits: 0 };
    chains.set(signal.id, chain);
    const outsider = { id: signal.id, reason: magic ? "expert" : "client", isBeforeRun: planned.atMs === 0 } as const;
    let result: TradeResult | undefined;
    for (const body of requestsFor(signal, chain, broker)) {
      result = broker.executeFor(outsider, { ...body, magic: magic || undefined, comment });
      if (!claimsSuccess(result.retcode)) break;
      if (body.action === "open" && result.order) chain.orders.push(result.order);
      if (body.action === "close" && result.retcode !== RETCODE.PLACED)
        chain.closedUnits += toUnits(result.volume ?? 0);
    }
    log.push({ at: timeline.now(), type: "outside", trade: signal, magic, result });
  }

  function goOnFrom(index: number): void {
    let next = index;
    for (let trade = trades[next]; trade && trade.atMs <= timeline.now(); trade = trades[++next]) carryOut(trade);
    const trade = trades[next];
    if (trade) timeline.after(trade.atMs - timeline.now(), () => goOnFrom(next));
  }

  goOnFrom(0);
}

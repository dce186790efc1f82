import type { Answer, Failure, Health } from "../../engine/ports/index.ts";
import type { Reads } from "../contract.ts";
import type { ListFaults, ReadPlan } from "../faults/plan.ts";
import type { PageShown } from "../history.ts";
import type { BarQuery, PriceQuery } from "../market/price-query.ts";
import type { View } from "../world.ts";
import type { FaultTargets } from "./fault-targets.ts";
import { serveList, serveWholeList } from "./lists.ts";
import { NOT_CONNECTED, type Outage } from "./outages.ts";

export interface Read {
  readonly name: keyof Reads;
  readonly query: Reads[keyof Reads][0];
  readonly symbol: string | undefined;
  readonly plan: ReadPlan;
}

export interface Served {
  readonly answer: Answer<unknown>;
  /** One for each list in it. */
  readonly pages?: readonly PageShown[];
}

const NOT_FOUND = { ok: false, failure: { kind: "http", status: 404 } } as const;

/** How an outage fails a read; undefined if the read is served all the same. Health is the gateway's own answer. */
export function outageFailure({ as }: Outage, name: keyof Reads): Failure | "silence" | undefined {
  if (as === "silence") return as;
  if (as === "refused") return { kind: "refused" };
  return as === "empty-lists" || name === "health" ? undefined : NOT_CONNECTED;
}

/** The venue's answer to a read that has reached it. */
export function serveRead(targets: FaultTargets, read: Read, outage: Outage | undefined): Served {
  const { broker, deferredFaults } = targets;
  const { name, query, symbol, plan } = read;
  const { request } = plan;
  const faultsOf = (view: View): ListFaults =>
    outage?.as === "empty-lists" ? { empty: outage.by } : (plan.lists[view] ?? {});
  const health = (): Health => {
    outage?.by.fire(outage.detail, request);
    return { healthy: !outage, serverTimeMs: broker.serverTimeMs() };
  };
  const found = (value: unknown): Served => ({ answer: value === undefined ? NOT_FOUND : { ok: true, value } });

  if (name === "account") return found(broker.account());
  if (name === "symbols") return found(broker.symbols());
  if (name === "symbol") return found(broker.symbol(symbol ?? ""));
  deferredFaults.notice("broker-clock", undefined, request);
  if (name === "health") return found(health());
  if (name === "quote" || name === "ticks" || name === "bars") {
    deferredFaults.notice("price", symbol, request);
    if (name === "quote") return found(broker.quote(symbol ?? ""));
    return found(name === "ticks" ? broker.ticks(query as PriceQuery) : broker.bars(query as BarQuery));
  }
  if (name === "snapshot") {
    const positions = serveWholeList(targets, { request, view: "positions" }, faultsOf("positions"));
    const orders = serveWholeList(targets, { request: request + 1, view: "orders" }, faultsOf("orders"));
    const value = { account: broker.account(), positions: positions.rows, orders: orders.rows, health: health() };
    return { answer: { ok: true, value }, pages: [positions.shown, orders.shown] };
  }
  const listQuery = (query ?? {}) as Reads["deals"][0];
  const page = (listQuery.whole ? serveWholeList : serveList)(
    targets,
    { request, view: name, query: listQuery },
    faultsOf(name),
  );
  return { answer: { ok: true, value: page.rows }, pages: [page.shown] };
}

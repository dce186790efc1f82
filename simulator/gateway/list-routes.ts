/** Positions, active orders and history. MetaApi pages only history by time; fillproof's gateway pages all. */
import type { HistoryQuery } from "../../engine/ports/index.ts";
import type { Reads } from "../contract.ts";
import { ask, type Call, failed, get, only, type Route, read, records } from "./call.ts";
import { dealsOf } from "./deal-index.ts";
import { HISTORY_PARAMETERS, historyQuery, PAGE_PARAMETERS, pageQuery, utcMs, wholeNumber } from "./query.ts";
import { errorResponse, jsonResponse } from "./responses.ts";

const WRITERS = { positions: "position", orders: "order", "history-orders": "order", deals: "deal" } as const;
type List = keyof typeof WRITERS;
type Row = Reads[List][1][number];

function writerOf(call: Call, view: List): (row: Row) => unknown {
  return records(call)[WRITERS[view]] as (row: Row) => unknown;
}

function list(call: Call, view: List, query: Reads["deals"][0], keeps = (_: Row) => true): Promise<Response> {
  return read(call, view, query, (rows: readonly Row[]) => rows.filter(keeps).map(writerOf(call, view)));
}

/** A row of a list, so it is as stale as the list. A short page must not pass for the end of it. */
async function findRow(call: Call, view: "positions" | "orders", id: string): Promise<Response> {
  const ticket = wholeNumber("The id", id);
  for (let offset = 0; ; ) {
    const answer = await ask(call, view, { offset });
    if (!answer.ok) return failed(call, answer.failure);
    const rows: readonly Row[] = answer.value;
    if (rows.length === 0) return errorResponse(404, `There is no ${id} among the open ${view}.`);
    const row = rows.find((candidate) => candidate.ticket === ticket);
    if (row) return jsonResponse(writerOf(call, view)(row));
    offset += rows.length;
  }
}

function activeRoutes(view: "positions" | "orders"): Route[] {
  return [
    ...only("fillproof", [get(`/${view}`, (call) => list(call, view, pageQuery(call.search)), PAGE_PARAMETERS)]),
    // It has no such parameters here, and a bot that sends them gets the whole list each time.
    ...only("metaapi", [get(`/${view}`, (call) => list(call, view, { whole: true }), PAGE_PARAMETERS)]),
    get(`/${view}/{id}`, (call, id) => findRow(call, view, id)),
  ];
}

function span({ simulation }: Call, start: string, end: string): HistoryQuery {
  const { timeZoneMs } = simulation.world.venue;
  return { fromTimeMs: utcMs("The start", start) + timeZoneMs, toTimeMs: utcMs("The end", end) + timeZoneMs };
}

const ofOrder = (ticket: string): HistoryQuery => ({ order: wholeNumber("The ticket", ticket) });
const ofPosition = (id: string): HistoryQuery => ({ positionId: wholeNumber("The position id", id) });

function dealByTicket(call: Call, text: string): Promise<Response> {
  const ticket = wholeNumber("The ticket", text);
  const order = dealsOf(call.simulation.history).orderOf.get(ticket) ?? Number.MAX_SAFE_INTEGER;
  return list(call, "deals", { order, whole: true }, (deal) => deal.ticket === ticket);
}

function historyRoutes(path: string, view: "history-orders" | "deals"): Route[] {
  const paged = (ending: string, filter: (call: Call, ...segments: string[]) => HistoryQuery): Route =>
    get(
      path + ending,
      (call, ...segments) => list(call, view, { ...historyQuery(call.search), ...filter(call, ...segments) }),
      HISTORY_PARAMETERS,
    );
  return [
    ...only("fillproof", [
      paged("", () => ({})),
      paged("/time/{start}/{end}", span),
      paged("/ticket/{ticket}", (_, ticket) => ofOrder(ticket)),
      paged("/position/{id}", (_, id) => ofPosition(id)),
    ]),
    ...only("metaapi", [
      { ...paged("/time/{start}/{end}", span), parameters: PAGE_PARAMETERS },
      get(
        `${path}/ticket/{ticket}`,
        view === "deals" ? dealByTicket : (call, ticket) => list(call, view, { ...ofOrder(ticket), whole: true }),
      ),
      get(`${path}/position/{id}`, (call, id) => list(call, view, { ...ofPosition(id), whole: true })),
    ]),
  ];
}

export const LIST_ROUTES: readonly Route[] = [
  ...activeRoutes("positions"),
  ...activeRoutes("orders"),
  ...historyRoutes("/history-orders", "history-orders"),
  ...historyRoutes("/history-deals", "deals"),
];

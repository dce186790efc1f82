/** Each route under an account's prefix, and the call on the connection that it stands for. */
import type { Answer, Failure, HistoryQuery, TradeOptions, TradeResult } from "../../engine/ports/index.ts";
import type { Connection, Reads, Simulation } from "../contract.ts";
import { BufferedRequest } from "./buffered-request.ts";
import { eventStream } from "./event-stream.ts";
import { HISTORY_PARAMETERS, historyQuery, PAGE_PARAMETERS, pageQuery, utcMs, wholeNumber } from "./query.ts";
import { errorResponse, failureResponse, jsonResponse } from "./responses.ts";
import { parseTrade, withoutUndefined } from "./trade-body.ts";
import { accountRecord, specificationRecord, TimedRecords, tradeReply, type WireRecord } from "./wire.ts";

/** One request, and what it is served from. */
interface Call {
  readonly request: Request;
  readonly search: URLSearchParams;
  readonly simulation: Simulation;
  readonly connection: Connection;
  readonly origin: string | undefined;
}

export interface Route {
  readonly method: "GET" | "POST";
  /** Each `{name}` is one segment, passed to `serve` in order. */
  readonly path: string;
  readonly parameters?: readonly string[];
  serve(call: Call, ...segments: string[]): Response | Promise<Response>;
}

function records({ simulation }: Call): TimedRecords {
  return new TimedRecords(simulation.world.venue.timeZoneMs);
}

function failed({ simulation }: Call, failure: Failure): Response {
  return failureResponse(failure, simulation.world.startMs + simulation.now());
}

function hangUpOf({ request }: Call): () => boolean {
  return () => (request instanceof BufferedRequest ? request.hungUp : request.signal.aborted);
}

function ask<Name extends keyof Reads>(call: Call, name: Name, query: Reads[Name][0]): Promise<Answer<Reads[Name][1]>> {
  return new Promise((resolve) => call.connection.read(name, query, resolve, hangUpOf(call)));
}

async function read<Name extends keyof Reads>(
  call: Call,
  name: Name,
  query: Reads[Name][0],
  write: (value: Reads[Name][1]) => unknown,
): Promise<Response> {
  const answer = await ask(call, name, query);
  return answer.ok ? jsonResponse(write(answer.value)) : failed(call, answer.failure);
}

async function trade(call: Call): Promise<Response> {
  const { request, simulation, connection, origin } = call;
  const body = parseTrade(await request.text(), simulation.world);
  const options = withoutUndefined<TradeOptions>({
    key: request.headers.get("idempotency-key") ?? undefined,
    actor: request.headers.get("x-actor") ?? undefined,
    reason: request.headers.get("x-reason") ?? undefined,
  });
  const answer = await new Promise<Answer<TradeResult>>((resolve) =>
    connection.trade(
      { body, options: Object.keys(options).length > 0 ? options : undefined, origin },
      resolve,
      hangUpOf(call),
    ),
  );
  if (!answer.ok) return failed(call, answer.failure);
  return jsonResponse(tradeReply(answer.value), 200, answer.value.replayed ? { "idempotent-replayed": "true" } : {});
}

/** A row of a list, so it is as stale as the list. A short page must not pass for the end of it. */
async function findRow<View extends "positions" | "orders">(
  call: Call,
  view: View,
  id: string,
  write: (row: Reads[View][1][number]) => WireRecord,
): Promise<Response> {
  const ticket = wholeNumber("The id", id);
  for (let offset = 0; ; ) {
    const answer = await ask(call, view, { offset });
    if (!answer.ok) return failed(call, answer.failure);
    const rows: readonly Reads[View][1][number][] = answer.value;
    if (rows.length === 0) return errorResponse(404, `There is no ${id} among the open ${view}.`);
    const row = rows.find((candidate) => candidate.ticket === ticket);
    if (row) return jsonResponse(write(row));
    offset += rows.length;
  }
}

async function readSymbol<Name extends "symbol" | "quote">(
  call: Call,
  name: Name,
  symbol: string,
  write: (value: Reads[Name][1]) => unknown,
): Promise<Response> {
  const response = await read(call, name, { symbol }, write);
  const { symbols } = call.simulation.world;
  if (response.status !== 404 || Object.hasOwn(symbols, symbol)) return response;
  return errorResponse(404, `There is no symbol ${symbol}. Use one of ${Object.keys(symbols).join(", ")}.`);
}

function historyRoutes(path: string, list: (call: Call, query: HistoryQuery) => Promise<Response>): Route[] {
  const route = (ending: string, filter: (call: Call, ...segments: string[]) => HistoryQuery): Route => ({
    method: "GET",
    path: path + ending,
    parameters: HISTORY_PARAMETERS,
    serve: (call, ...segments) => list(call, { ...historyQuery(call.search), ...filter(call, ...segments) }),
  });
  return [
    route("", () => ({})),
    route("/time/{start}/{end}", ({ simulation }, start, end) => ({
      fromTimeMs: utcMs("The start", start) + simulation.world.venue.timeZoneMs,
      toTimeMs: utcMs("The end", end) + simulation.world.venue.timeZoneMs,
    })),
    route("/ticket/{ticket}", (_, ticket) => ({ order: wholeNumber("The ticket", ticket) })),
    route("/position/{id}", (_, id) => ({ positionId: wholeNumber("The position id", id) })),
  ];
}

function get(path: string, serve: Route["serve"], parameters?: readonly string[]): Route {
  return { method: "GET", path, serve, parameters };
}

export const ROUTES: readonly Route[] = [
  { method: "POST", path: "/trade", serve: trade },
  get("/account-information", (call) => read(call, "account", undefined, accountRecord)),
  get(
    "/positions",
    (call) => read(call, "positions", pageQuery(call.search), (rows) => rows.map(records(call).position)),
    PAGE_PARAMETERS,
  ),
  get("/positions/{id}", (call, id) => findRow(call, "positions", id, records(call).position)),
  get(
    "/orders",
    (call) => read(call, "orders", pageQuery(call.search), (rows) => rows.map(records(call).order)),
    PAGE_PARAMETERS,
  ),
  get("/orders/{id}", (call, id) => findRow(call, "orders", id, records(call).order)),
  ...historyRoutes("/history-orders", (call, query) =>
    read(call, "history-orders", query, (rows) => rows.map(records(call).order)),
  ),
  ...historyRoutes("/history-deals", (call, query) =>
    read(call, "deals", query, (rows) => rows.map(records(call).deal)),
  ),
  get("/symbols", (call) => read(call, "symbols", undefined, (symbols) => symbols.map(({ name }) => name))),
  get("/symbols/{symbol}/specification", (call, symbol) => readSymbol(call, "symbol", symbol, specificationRecord)),
  get("/symbols/{symbol}/current-price", (call, symbol) => readSymbol(call, "quote", symbol, records(call).price)),
  get("/server-time", (call) => read(call, "health", undefined, records(call).serverTime)),
  get("/health", (call) => read(call, "health", undefined, records(call).health)),
  get("/snapshot", (call) => read(call, "snapshot", undefined, records(call).snapshot)),
  get("/events", (call) => eventStream(call.connection, records(call))),
];

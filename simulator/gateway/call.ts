/** One request, what it is served from, and the reads that every route is made of. */
import type { Answer, Failure } from "../../engine/ports/index.ts";
import type { Connection, Reads, Simulation } from "../contract.ts";
import { BufferedRequest } from "./buffered-request.ts";
import { type Dialect, metaApiFailure } from "./dialect.ts";
import { errorResponse, failureResponse, jsonResponse } from "./responses.ts";
import { WireRecords } from "./wire.ts";

export interface Call {
  readonly request: Request;
  readonly search: URLSearchParams;
  readonly simulation: Simulation;
  readonly connection: Connection;
  readonly origin: string | undefined;
  readonly dialect: Dialect;
  readonly accountId: string;
}

export interface Route {
  readonly method: "GET" | "POST";
  /** Each `{name}` is one segment, passed to `serve` in order. */
  readonly path: string;
  readonly parameters?: readonly string[];
  /** Left out, both have it. */
  readonly dialect?: Dialect;
  serve(call: Call, ...segments: string[]): Response | Promise<Response>;
}

export function get(path: string, serve: Route["serve"], parameters?: readonly string[]): Route {
  return { method: "GET", path, serve, parameters };
}

export function only(dialect: Dialect, routes: readonly Route[]): Route[] {
  return routes.map((route) => ({ ...route, dialect }));
}

export function records({ simulation, dialect }: Call): WireRecords {
  return new WireRecords(simulation, dialect);
}

export function failed({ simulation, dialect }: Call, failure: Failure): Response {
  return failureResponse(
    dialect === "metaapi" ? metaApiFailure(failure) : failure,
    simulation.world.startMs + simulation.now(),
  );
}

export function hangUpOf({ request }: Call): () => boolean {
  return () => (request instanceof BufferedRequest ? request.hungUp : request.signal.aborted);
}

export function ask<Name extends keyof Reads>(
  call: Call,
  name: Name,
  query: Reads[Name][0],
): Promise<Answer<Reads[Name][1]>> {
  return new Promise((resolve) => call.connection.read(name, query, resolve, hangUpOf(call)));
}

/** `write` gives the body, or a whole response. */
export async function read<Name extends keyof Reads>(
  call: Call,
  name: Name,
  query: Reads[Name][0],
  write: (value: Reads[Name][1]) => unknown,
): Promise<Response> {
  const answer = await ask(call, name, query);
  if (!answer.ok) return failed(call, answer.failure);
  const written = write(answer.value);
  return written instanceof Response ? written : jsonResponse(written);
}

export async function readSymbol<Name extends "symbol" | "quote" | "bars">(
  call: Call,
  name: Name,
  query: Reads[Name][0],
  write: (value: Reads[Name][1]) => unknown,
): Promise<Response> {
  const response = await read(call, name, query, write);
  const { symbols } = call.simulation.world;
  if (response.status !== 404 || Object.hasOwn(symbols, query.symbol)) return response;
  return errorResponse(404, `There is no symbol ${query.symbol}. Use one of ${Object.keys(symbols).join(", ")}.`);
}

/** Reads what a URL says about a list. */
import type { HistoryQuery, PageQuery } from "../../engine/ports/index.ts";
import { MAX_PAGE_ROWS } from "../broker/views/views.ts";
import { Refusal } from "./responses.ts";
import { parseIsoTime } from "./times.ts";

export const PAGE_PARAMETERS = ["offset", "limit"];
export const HISTORY_PARAMETERS = [...PAGE_PARAMETERS, "orderId", "positionId"];

/** MetaApi's hints about its own caching, which change nothing here. */
const IGNORED_PARAMETERS = ["refreshTerminalState", "keepSubscription"];

export function checkParameters(search: URLSearchParams, known: readonly string[]): void {
  for (const name of search.keys()) {
    if (!known.includes(name) && !IGNORED_PARAMETERS.includes(name)) {
      throw new Refusal(400, `The query parameter ${name} is not simulated on this route.`);
    }
  }
}

export function wholeNumber(name: string, text: string): number {
  if (!/^\d{1,15}$/.test(text)) throw new Refusal(400, `${name} must be a whole number, not "${text}".`);
  return Number(text);
}

export function utcMs(name: string, text: string): number {
  const epochMs = parseIsoTime(text);
  if (epochMs === undefined) {
    throw new Refusal(400, `${name} must be an ISO time such as 2025-01-06T10:00:00.000Z, not "${text}".`);
  }
  return epochMs;
}

function optional<Key extends string>(search: URLSearchParams, name: string, key: Key): { [K in Key]?: number } {
  const text = search.get(name);
  return text === null ? {} : ({ [key]: wholeNumber(name, text) } as Record<Key, number>);
}

export function pageQuery(search: URLSearchParams): PageQuery {
  const page = { ...optional(search, "offset", "offset"), ...optional(search, "limit", "limit") };
  if (page.limit !== undefined && (page.limit < 1 || page.limit > MAX_PAGE_ROWS)) {
    throw new Refusal(400, `limit must be from 1 to ${MAX_PAGE_ROWS}, not ${page.limit}.`);
  }
  return page;
}

export function historyQuery(search: URLSearchParams): HistoryQuery {
  return {
    ...pageQuery(search),
    ...optional(search, "orderId", "order"),
    ...optional(search, "positionId", "positionId"),
  };
}

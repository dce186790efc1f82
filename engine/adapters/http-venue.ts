import { z } from "zod";
import type {
  AccountInfo,
  Answer,
  Clock,
  Deal,
  Health,
  HistoryQuery,
  Order,
  PageQuery,
  Position,
  Quote,
  SymbolInfo,
  TradeEvent,
  TradeOptions,
  TradeRequest,
  TradeResult,
  Venue,
} from "../ports/index.ts";
import { readPages } from "../reconcile/pages.ts";
import { ConfigError } from "../settings.ts";
import { EventFeed } from "./http/event-feed.ts";
import { exchange, type Link } from "./http/exchange.ts";
import { whyUnfit } from "./http/fitness.ts";
import { auditText, headerText } from "./http/headers.ts";
import * as records from "./http/records.ts";
import { historyPath, pagePath, tradeBody } from "./http/requests.ts";
import { systemClock } from "./system-clock.ts";

export interface HttpVenueOptions {
  /** What comes before `/users/current/accounts/`. */
  readonly baseUrl: string;
  readonly accountId: string;
  readonly token: string;
  /** False for a gateway with no event stream. */
  readonly events?: boolean;
  /** When a silent request is hung up on; 60 s by default. Keep it above the engine's timeout: late answers count. */
  readonly abandonAfterMs?: number;
  readonly clock?: Clock;
  /** In place of the global one. It must not retry or follow redirects. */
  readonly fetch?: typeof fetch;
}

const DEFAULT_ABANDON_MS = 60_000;

const POSITIONS = z.array(records.position);
const ORDERS = z.array(records.order);
const DEALS = z.array(records.deal);

/** No value is quoted, since a token may have been given in the wrong place. */
function defectOf({ baseUrl, accountId, token, abandonAfterMs = 1 }: HttpVenueOptions): string | undefined {
  if (!/^https?:\/\/[^@?#]+$/i.test(baseUrl) || !URL.canParse(baseUrl)) {
    return "baseUrl must be an http:// or https:// URL with no credentials, query or fragment";
  }
  if (typeof accountId !== "string" || accountId === "") return "accountId must be a string that is not empty";
  if (typeof token !== "string" || !/^[!-~]+$/.test(token)) {
    return "token must be printable ASCII with no spaces; look for an unset variable or a trailing newline";
  }
  return abandonAfterMs > 0 ? undefined : "abandonAfterMs must be a number of milliseconds above 0";
}

/** Node's fetch sends a request again on a 421, unless its body is a stream, which can be read only once. */
function fetchOnce(url: string, init: RequestInit): Promise<Response> {
  if (typeof init.body !== "string") return fetch(url, init);
  const headers = new Headers(init.headers);
  headers.set("content-length", String(Buffer.byteLength(init.body)));
  return fetch(url, { ...init, headers, body: new Response(init.body).body, duplex: "half" });
}

function linkTo(options: HttpVenueOptions): Link {
  const { token, clock = systemClock, abandonAfterMs = DEFAULT_ABANDON_MS } = options;
  const origin = new URL(options.baseUrl).href.replace(/\/+$/, "");
  const prefix = `${origin}/users/current/accounts/${encodeURIComponent(options.accountId)}`;
  return {
    clock,
    abandonAfterMs,
    // A followed redirect would send the order again, hand the token to another host, and, if that host refused
    // the connection, make an order that the first one executed look unsent.
    fetch: (path, init) =>
      (options.fetch ?? fetchOnce)(prefix + path, {
        ...init,
        headers: { ...init.headers, "auth-token": token },
        redirect: "manual",
      }),
    redact: (text) => text.replaceAll(token, "[token]"),
  };
}

/** MetaApi documents a price for pending orders alone, and deals at its own quote. */
function withoutQuote(request: TradeRequest): TradeRequest {
  const isAtMarket = request.action === "close" || (request.action === "open" && request.type === "market");
  return isAtMarket ? { ...request, price: undefined } : request;
}

function pageOf<Row>(rows: readonly Row[], { offset = 0, limit = Infinity }: PageQuery): Row[] {
  return rows.slice(offset, offset + limit);
}

/** One account behind MetaApi or fillproof's gateway. Gateways speak UTC, so this venue's broker clock reads UTC. */
export class HttpVenue implements Venue {
  readonly name = "http";
  readonly accountId: string;
  readonly #link: Link;
  readonly #hasEvents: boolean;
  /** Whether the gateway has MetaApi's routes and no more. Undefined until `health` has shown it. */
  #isMetaApi: boolean | undefined;

  /** Throws a `ConfigError`. Nothing is sent until the first call. */
  constructor(options: HttpVenueOptions) {
    const defect = defectOf(options);
    if (defect) throw new ConfigError(`Invalid HTTP venue: ${defect}.`);
    this.accountId = options.accountId;
    this.#link = linkTo(options);
    this.#hasEvents = options.events ?? true;
  }

  async trade(request: TradeRequest, { key, actor, reason }: TradeOptions = {}): Promise<Answer<TradeResult>> {
    const headers: Record<string, string> = { "content-type": "application/json" };
    if (key) headers["idempotency-key"] = headerText(key);
    if (actor) headers["x-actor"] = auditText(actor);
    if (reason) headers["x-reason"] = auditText(reason);
    let replayed: true | undefined;
    const answer = await exchange(this.#link, {
      path: "/trade",
      post: { body: tradeBody(this.#isMetaApi ? withoutQuote(request) : request), headers },
      schema: records.tradeResult,
      onHeaders(received) {
        if (received.get("idempotent-replayed") === "true") replayed = true;
      },
    });
    if (!answer.ok) return answer;
    return { ok: true, value: { ...answer.value, message: this.#link.redact(answer.value.message), replayed } };
  }

  positions(query: PageQuery = {}): Promise<Answer<readonly Position[]>> {
    return this.#active("/positions", query, POSITIONS);
  }

  orders(query: PageQuery = {}): Promise<Answer<readonly Order[]>> {
    return this.#active("/orders", query, ORDERS);
  }

  historyOrders(query: HistoryQuery): Promise<Answer<readonly Order[]>> {
    return this.#history("/history-orders", query, ORDERS);
  }

  deals(query: HistoryQuery): Promise<Answer<readonly Deal[]>> {
    return this.#history("/history-deals", query, DEALS);
  }

  quote(symbol: string): Promise<Answer<Quote>> {
    return this.#get(`/symbols/${encodeURIComponent(symbol)}/current-price`, records.quote);
  }

  symbol(symbol: string): Promise<Answer<SymbolInfo>> {
    return this.#get(`/symbols/${encodeURIComponent(symbol)}/specification`, records.symbolInfo);
  }

  account(): Promise<Answer<AccountInfo>> {
    return this.#get("/account-information", records.accountInfo);
  }

  /** MetaApi has no word for it, and is taken to be healthy while it can tell the broker's time. */
  async health(): Promise<Answer<Health>> {
    const answer = await this.#get("/server-time", records.serverTime);
    if (!answer.ok) return answer;
    const { healthy, time } = answer.value;
    if (healthy !== undefined) this.#isMetaApi = false;
    else if (!this.#isMetaApi) {
      const health = await this.#get("/health", records.health);
      const isMissing = !health.ok && health.failure.kind === "http" && health.failure.status === 404;
      if (health.ok || isMissing) this.#isMetaApi ??= isMissing;
      if (!this.#isMetaApi) return health;
    }
    return { ok: true, value: { healthy: healthy ?? true, serverTimeMs: time } };
  }

  check(): Promise<string | undefined> {
    return whyUnfit(this.#link);
  }

  subscribe(listener: (event: TradeEvent) => void): () => void {
    const feed = this.#hasEvents ? new EventFeed(this.#link, listener) : undefined;
    return () => feed?.close();
  }

  /** MetaApi gives these lists whole, so its pages are cut here. */
  async #active<Row>(list: string, query: PageQuery, schema: z.ZodType<Row[]>): Promise<Answer<readonly Row[]>> {
    const failure = query.offset || query.limit ? await this.#learnGateway() : undefined;
    if (failure) return failure;
    if (!this.#isMetaApi) return this.#get(pagePath(list, query), schema);
    const answer = await this.#get(list, schema);
    return answer.ok ? { ok: true, value: pageOf(answer.value, query) } : answer;
  }

  /** MetaApi cannot filter a span of time by order or position, so that is done here. */
  async #history<Row extends Order | Deal>(
    list: string,
    query: HistoryQuery,
    schema: z.ZodType<Row[]>,
  ): Promise<Answer<readonly Row[]>> {
    const { fromTimeMs, toTimeMs, order, positionId } = query;
    const isFiltered = order !== undefined || positionId !== undefined;
    const failure = isFiltered ? await this.#learnGateway() : undefined;
    if (failure) return failure;
    if (!isFiltered || !this.#isMetaApi) return this.#get(historyPath(list, query), schema);
    const all = await readPages((offset) => this.#get(historyPath(list, { fromTimeMs, toTimeMs, offset }), schema));
    if (!all.complete) return { ok: false, failure: all.failure ?? { kind: "garbled" } };
    const matches = (row: Row): boolean => {
      const ticket = "order" in row ? row.order : row.ticket;
      return (order ?? ticket) === ticket && (positionId ?? row.positionId) === row.positionId;
    };
    return { ok: true, value: pageOf(all.rows.filter(matches), query) };
  }

  /** The failure, if it cannot be told which gateway this is. */
  async #learnGateway(): Promise<Answer<never> | undefined> {
    const health = this.#isMetaApi === undefined ? await this.health() : undefined;
    return health?.ok === false ? health : undefined;
  }

  #get<Value>(path: string, schema: z.ZodType<Value>): Promise<Answer<Value>> {
    return exchange(this.#link, { path, schema });
  }
}

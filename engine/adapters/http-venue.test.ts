/** What a real gateway may do and the simulated one never does. The rest is in the conformance suite. */
import { setImmediate } from "node:timers/promises";
import { expect, onTestFinished, test } from "vitest";
import { listenOnLoopback } from "../../harness/run/real-time/loopback.ts";
import { VirtualClock } from "../../simulator/virtual-clock.ts";
import { ConfigError } from "../settings.ts";
import { HttpVenue } from "./http-venue.ts";

const OPTIONS = { baseUrl: "https://broker.invalid", accountId: "1", token: "s3cret" };
const BUY = { action: "open", symbol: "EURUSD", side: "buy", type: "market", volume: 1 };
const TIME = "2025-01-15T10:00:00.000Z";
const DEAL = {
  ...{ id: "2", orderId: "1", positionId: "1", type: "DEAL_TYPE_BUY", entryType: "DEAL_ENTRY_IN" },
  ...{ symbol: "EURUSD", volume: 1, price: 1.1, profit: 0, time: TIME },
};

const venueOn = (answer, options = {}) =>
  new HttpVenue({ ...OPTIONS, fetch: async (...call) => answer(...call), ...options });

test.each([
  [{ baseUrl: "broker.invalid" }, "baseUrl"],
  [{ baseUrl: "https://me:s3cret@broker.invalid" }, "baseUrl"],
  [{ accountId: "" }, "accountId"],
  [{ token: undefined }, "token"],
  [{ token: "s3cret\n" }, "token"],
  [{ abandonAfterMs: Number.NaN }, "abandonAfterMs"],
])("%j is refused by name, without quoting it", (options, name) => {
  const make = () => venueOn(() => {}, options);
  expect(make).toThrow(ConfigError);
  expect(make).toThrow(new RegExp(`^(?!.*s3cret).*${name}`));
});

test.each([
  [{ code: "ECONNREFUSED" }, "refused"],
  [{ code: "ENOTFOUND" }, "refused"],
  [{ code: "ETIMEDOUT", syscall: "connect" }, "refused"],
  [new AggregateError([{ code: "ECONNREFUSED" }, { code: "ENETUNREACH", syscall: "connect" }]), "refused"],
  [{ code: "ETIMEDOUT", syscall: "read" }, "reset"],
  [{ code: "EPIPE", syscall: "write" }, "reset"],
  [new AggregateError([]), "reset"],
  [undefined, "reset"],
])("a fetch that fails with %j is %s", async (cause, kind) => {
  const venue = venueOn(() => Promise.reject(new TypeError("fetch failed", { cause })));
  expect(await venue.trade(BUY)).toEqual({ ok: false, failure: { kind } });
});

test("a redirect is not followed, since that would send the order again", async () => {
  let requests = 0;
  const listener = (_, outgoing) => outgoing.writeHead(307, { location: `/${++requests}` }).end();
  const { baseUrl, close } = await listenOnLoopback({ port: 0, token: OPTIONS.token, listener });
  onTestFinished(close);
  expect(await new HttpVenue({ ...OPTIONS, baseUrl }).trade(BUY)).toMatchObject({ failure: { status: 307 } });
  expect(requests).toBe(1);
});

test.each([
  [{ "retry-after": "1.5" }, {}, 1500],
  [{ "retry-after": "Wed, 15 Jan 2025 10:00:07 GMT" }, {}, 7000],
  [{ "retry-after": "Wed, 15 Jan 2025 09:00:00 GMT" }, {}, 0],
  [{}, { metadata: { recommendedRetryTime: "2025-01-15T10:00:03Z" } }, 3000],
  [{ "retry-after": "-1" }, {}, undefined],
])("a 429 with %j and %j asks for %s ms, by the server's clock", async (headers, body, waitMs) => {
  const init = { status: 429, headers: { date: "Wed, 15 Jan 2025 10:00:00 GMT", ...headers } };
  expect((await venueOn(() => Response.json(body, init)).trade(BUY)).failure.retryAfterMs).toBe(waitMs);
});

test.each([
  ["a row that lacks its volume", [DEAL, { ...DEAL, volume: undefined }]],
  ["a ticket past 2^53", [{ ...DEAL, id: "9007199254740993" }]],
  ["a wrapped list", { deals: [] }],
])("%s makes the whole read garbled", async (_, body) => {
  expect(await venueOn(() => Response.json(body)).deals({})).toEqual({ ok: false, failure: { kind: "garbled" } });
});

test.each(["DEAL_TYPE_BALANCE", "DEAL_TYPE_BUY_CANCELED", "DEAL_DIVIDEND", "DEAL_DIVIDEND_FRANKED", "DEAL_TAX"])(
  "a %s keeps its place among the deals, with no volume",
  async (type) => {
    const rows = [
      { id: "1", type, profit: 500, time: TIME },
      { ...DEAL, swap: 0 },
    ];
    expect((await venueOn(() => Response.json(rows)).deals({})).value).toMatchObject([{ volume: 0 }, { volume: 1 }]);
  },
);

test.each(["ROLLOVER", "VMARGIN", "SPLIT"])("a deal for a %s is not taken for a program's", async (name) => {
  const rows = [{ ...DEAL, reason: `DEAL_REASON_${name}` }];
  expect((await venueOn(() => Response.json(rows)).deals({})).value).toMatchObject([{ reason: "client" }]);
});

test("MetaApi is sent a price for a pending order alone", async () => {
  const prices = [];
  const venue = venueOn((url, { body }) => {
    if (body) prices.push(JSON.parse(body).openPrice);
    return Response.json({ time: TIME }, { status: url.endsWith("/health") ? 404 : 200 });
  });
  await venue.health();
  for (const request of [BUY, { action: "close", position: 1 }, { ...BUY, type: "limit" }])
    await venue.trade({ ...request, price: 1.1 });
  expect(prices).toEqual([undefined, undefined, 1.1]);
});

test("keys that a header would trim or mangle stay apart, and an echoed token is hidden", async () => {
  const sent = new Set();
  const venue = venueOn((_, { headers }) => {
    sent.add(new Headers(headers).get("idempotency-key"));
    return Response.json({ numericCode: 10006, message: `no for ${headers["auth-token"]}` });
  });
  const keys = ["a", "a ", " a", "a%20", "a\n", "é", "è"];
  for (const key of keys) expect((await venue.trade(BUY, { key })).value.message).toBe("no for [token]");
  expect(sent.size).toBe(keys.length);
});

test("a silent request is hung up on after 60 s", async () => {
  const clock = new VirtualClock();
  let signal: AbortSignal;
  const call = venueOn((_, init) => new Promise(() => ({ signal } = init)), { clock }).trade(BUY);
  clock.step();
  expect([await call, clock.monotonicMs(), signal.aborted]).toEqual([
    { ok: false, failure: { kind: "timeout" } },
    60_000,
    true,
  ]);
});

test("a stream that breaks is reported and reopened, ever more slowly", async () => {
  const clock = new VirtualClock();
  const openedAt = [];
  const heard = [];
  const stream = () => {
    openedAt.push(clock.monotonicMs());
    const body = `event: other\ndata: ?\n\nevent: deal\ndata: ${JSON.stringify(DEAL)}\n\n`;
    return new Response(body, { headers: { "content-type": "text/event-stream" } });
  };
  const leave = venueOn(stream, { clock }).subscribe((event) => heard.push(event.up ?? event.type));
  for (let breaks = 1; breaks <= 3; breaks++) {
    if (breaks > 1) clock.step();
    while (heard.length < 3 * breaks - 1) await setImmediate();
  }
  leave();
  expect(heard).toEqual(["deal", false, true, "deal", false, true, "deal", false]);
  expect([openedAt, clock.nextAt()]).toEqual([[0, 250, 750], undefined]);
});

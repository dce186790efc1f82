import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test, vi } from "vitest";
import { systemClock } from "../../engine/adapters/system-clock.ts";
import { VirtualClock } from "../virtual-clock.ts";
import { gatewayListener, MAX_BODY_BYTES } from "./listener.ts";
import { BUY, HEADERS, PREFIX, served } from "./testing/served.ts";

async function serve(fault, clock = systemClock) {
  const { simulation, gateway } = served(clock, { faults: fault ? [{ op: "open", ...fault }] : [] });
  const server = createServer(gatewayListener(gateway)).listen(0, "127.0.0.1");
  await once(server, "listening");
  onTestFinished(() => {
    simulation.end();
    server.close().closeAllConnections();
  });
  const call = (path, init) =>
    fetch(`http://127.0.0.1:${server.address().port}${PREFIX}${path}`, { headers: HEADERS, ...init });
  return {
    server,
    call,
    buy: (init) => call("/trade", { method: "POST", body: JSON.stringify(BUY), ...init }),
    count: (type) => simulation.history.filter((event) => event.type === type).length,
  };
}

test("a reset is a true reset", async () => {
  const { buy, count } = await serve({ kind: "lost-response", as: "reset" });
  await expect(buy()).rejects.toMatchObject({ cause: { code: "ECONNRESET" } });
  expect((await (await buy()).json()).numericCode).toBe(10009);
  expect(count("deal")).toBe(2);
});

test("a garbled reply is a body cut off by a closed connection", async () => {
  const { buy } = await serve({ kind: "lost-response", as: "garbled" });
  await expect(buy().then((response) => response.text())).rejects.toMatchObject({ message: "terminated" });
});

test("silence leaves the client waiting", async () => {
  const { buy, call, count } = await serve({ kind: "lost-response" });
  const stop = new AbortController();
  const outcome = buy({ signal: stop.signal }).catch((error) => error.name);
  await vi.waitUntil(() => count("deal") === 1, 20_000);
  await call("/health");
  stop.abort();
  expect(await outcome).toBe("AbortError");
});

test("a read that its client gave up on is not recorded as answered", async () => {
  const clock = new VirtualClock();
  const { server, call, count } = await serve(undefined, clock);
  const hungUp = once(server, "request").then(([, outgoing]) => once(outgoing, "close"));
  const stop = new AbortController();
  const outcome = call("/orders", { signal: stop.signal }).catch((error) => error.name);
  await vi.waitUntil(() => count("read") === 1, 20_000);
  stop.abort();
  expect(await outcome).toBe("AbortError");
  await hungUp;
  const awaited = call("/orders");
  await vi.waitUntil(() => count("read") === 2, 20_000);
  while (clock.step());
  expect([(await awaited).status, count("read-reply")]).toEqual([200, 1]);
});

test("a refusal, once the connection is accepted, is a 503 that says nothing was sent", async () => {
  const { buy, count } = await serve({ kind: "refused" });
  const response = await buy();
  expect([response.status, (await response.json()).error, count("deal")]).toEqual([503, "not_connected", 0]);
});

test("a body over the limit is refused, and one at the limit is not", async () => {
  const { buy } = await serve();
  const statusOf = async (bytes) => (await buy({ body: JSON.stringify(BUY).padEnd(bytes) })).status;
  expect([await statusOf(MAX_BODY_BYTES), await statusOf(MAX_BODY_BYTES + 1)]).toEqual([200, 413]);
});

test("a body that begins with a byte order mark is read as any other", async () => {
  const { buy } = await serve();
  expect((await (await buy({ body: `\ufeff${JSON.stringify(BUY)}` })).json()).numericCode).toBe(10009);
});

test("events reach a client as they happen", async () => {
  const { buy, call } = await serve();
  const stream = await call("/events");
  await buy();
  let text = "";
  for await (const chunk of stream.body) {
    text += Buffer.from(chunk);
    if (text.includes("event: deal")) break;
  }
  expect(text).toMatch(/^: connected\n\n/);
});

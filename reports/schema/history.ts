/** The events of a stored history: the fields that timelines rely on. The others pass unchecked. */
import { z } from "zod";

const text = z.string();
const number = z.number();
const side = z.enum(["buy", "sell"]);

const signal = z.object({
  id: text,
  action: text,
  type: text,
  symbol: text,
  side,
  volume: number,
  target: text.optional(),
});
const order = z.object({
  ticket: number,
  symbol: text,
  side,
  type: text,
  state: text,
  volume: number,
  remaining: number,
});
const deal = z.object({ ticket: number, order: number, symbol: text, side, entry: text, volume: number });
const result = z.object({ retcode: number, volume: number.optional() });
const failure = z.object({
  kind: z.enum(["refused", "reset", "garbled", "timeout", "http"]),
  status: number.optional(),
  retryAfterMs: number.optional(),
});
const page = z.object({
  tickets: z.array(number),
  rows: number.optional(),
  total: number,
  servedAt: number,
  asOf: number,
  hidden: z.array(number).optional(),
});
const action = z.enum(["open", "close", "close-by", "close-symbol", "modify-position", "modify-order", "cancel"]);
const venue = z.object({ account: text, idempotency: text, currency: text });
const calledFrom = z.array(text).optional();
/** A bot wrote these, and a report must open whatever it wrote. */
const fromBot = z.object({});

function event<Type extends string, Shape extends z.ZodRawShape>(type: Type, shape: Shape) {
  return z.object({ type: z.literal(type), at: number, copy: number.optional(), account: text.optional(), ...shape });
}

export const historyEventSchema = z.discriminatedUnion("type", [
  event("start", { startMs: number, venue }),
  event("heal", {}),
  event("end", {}),
  event("signal", { signal, delivery: z.enum(["first", "duplicate", "after-crash"]) }),
  event("return", { signal: text }),
  event("claim", { signal: text, claim: fromBot }),
  event("exception", { signal: text.optional(), message: text, stack: text.optional(), status: number.optional() }),
  event("note", { note: fromBot }),
  event("output", { stream: text, text }),
  event("blocked", { target: text, outcome: text.optional() }),
  event("crash", { downtimeMs: number }),
  event("restart", {}),
  event("copy", { state: text, reason: text.optional() }),
  event("exit", { status: number }),
  event("died", { reason: text }),
  event("belief", { positions: fromBot }),
  event("request", { request: number, op: text, body: z.object({ action }), calledFrom }),
  event("reply", {
    request: number,
    answer: z.discriminatedUnion("ok", [
      z.object({ ok: z.literal(true), value: result }),
      z.object({ ok: z.literal(false), failure }),
    ]),
  }),
  event("read", { request: number, view: text, calledFrom }),
  event("read-reply", { request: number, failure: failure.optional(), page: page.optional() }),
  event("news", {
    event: z.discriminatedUnion("type", [
      z.object({ type: z.literal("order"), order }),
      z.object({ type: z.literal("deal"), deal }),
      z.object({ type: z.literal("stream"), up: z.boolean() }),
    ]),
  }),
  event("fault", { kind: text, request: number.optional(), detail: text }),
  event("execution", { request: number, result }),
  event("order", { order, request: number.optional(), outside: text.optional() }),
  event("outside", { trade: signal, magic: number, result: result.optional() }),
  event("account", { id: text, venue }),
  event("deal", { deal, notional: number }),
  event("position", { position: z.object({ ticket: number, identifier: number, symbol: text, side, volume: number }) }),
]);

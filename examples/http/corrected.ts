// Passes: it resends only after a certain no, and otherwise looks for its order and never guesses.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type { BotFactory, Claim, Signal } from "fillproof";

const ATTEMPTS = 4;
const LOOKS = 20;
const ALL_HISTORY = "/history-orders/time/1970-01-01T00:00:00.000Z/2100-01-01T00:00:00.000Z";
const DONE = 10009;
/** Requote, price changed, price off, too many requests, and MetaApi's "never delivered". */
const TRY_AGAIN = [10004, 10020, 10021, 10024, -10];
/** Rejected, invalid volume, trading disabled, market closed, no money. */
const REFUSED = [10006, 10014, 10017, 10018, 10019];

interface EndedOrder {
  readonly comment?: string;
  readonly volume: number;
  readonly currentVolume: number;
}

const bot: BotFactory = ({ http, stateDir }) => {
  let pausedUntilMs = 0;

  async function call(path: string, body?: object): Promise<Response> {
    const response = await fetch(`${http.baseUrl}/users/current/accounts/${http.accountId}${path}`, {
      method: body ? "POST" : "GET",
      headers: { "auth-token": http.token, "content-type": "application/json" },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(5000),
    });
    const retryAfterMs = 1000 * Number(response.headers.get("retry-after"));
    pausedUntilMs = Math.max(pausedUntilMs, performance.now() + retryAfterMs);
    return response;
  }

  async function send({
    id,
    side,
    symbol,
    volume,
  }: Signal): Promise<"try-again" | "refused" | "done" | "may-have-filled"> {
    while (performance.now() < pausedUntilMs) await sleep(pausedUntilMs - performance.now());
    try {
      const response = await call("/trade", {
        actionType: `ORDER_TYPE_${side.toUpperCase()}`,
        symbol,
        volume,
        comment: id,
      });
      const { numericCode, error } = (await response.json()) as { numericCode: number; error?: string };
      if (response.status === 429 || error === "not_connected" || TRY_AGAIN.includes(numericCode)) return "try-again";
      if (numericCode === DONE) return "done";
      return REFUSED.includes(numericCode) ? "refused" : "may-have-filled";
    } catch (error) {
      // A reset, a timeout and a cut-off reply all come after the order may have left.
      return (error as { cause?: { code?: string } }).cause?.code === "ECONNREFUSED" ? "try-again" : "may-have-filled";
    }
  }

  async function findOrder(id: string): Promise<EndedOrder | undefined> {
    for (let offset = 0; ; ) {
      const page = (await (await call(`${ALL_HISTORY}?offset=${offset}`)).json()) as EndedOrder[];
      const order = page.find(({ comment }) => comment === id);
      if (order || page.length === 0) return order;
      offset += page.length;
    }
  }

  /** Even after a success, since the reply does not say how much filled. Not found is not the same as not sent. */
  async function outcome(id: string, ifNotFound: "working" | "unknown"): Promise<Claim> {
    for (let look = 0; look < LOOKS; look++) {
      const order = await findOrder(id).catch(() => undefined);
      if (order) {
        const filled = order.volume - order.currentVolume;
        return { status: order.currentVolume === 0 ? "filled" : filled > 0 ? "partial" : "rejected", filled };
      }
      await sleep(2000);
    }
    return { status: ifNotFound };
  }

  async function trade(signal: Signal): Promise<Claim> {
    // Written before sending: after a crash the signal comes again, and must only be looked for.
    const marker = join(stateDir, encodeURIComponent(signal.id));
    if (existsSync(marker)) return outcome(signal.id, "unknown");
    writeFileSync(marker, "", { flush: true });
    for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
      const result = await send(signal);
      if (result === "refused") break;
      if (result === "done") return outcome(signal.id, "working");
      if (result === "may-have-filled") return outcome(signal.id, "unknown");
      await sleep(200 * 2 ** attempt);
    }
    return { status: "rejected" };
  }

  const trades = new Map<string, Promise<Claim>>();
  return {
    onSignal(signal) {
      if (!trades.has(signal.id)) trades.set(signal.id, trade(signal));
      return trades.get(signal.id);
    },
  };
};

export default bot;

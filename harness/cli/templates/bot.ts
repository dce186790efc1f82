// An example bot. To test your own, replace the body of onSignal with a call to your order function:
//
//   import { placeOrder } from "../src/orders.js";
//   export default () => ({ onSignal: (s) => placeOrder(s.symbol, s.side, s.volume) });
//
// and point it at the simulated broker with `baseUrl` or `env` in fillproof.config.yaml.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Bot, BotContext, Claim, Signal } from "fillproof";

export default function ({ http, stateDir }: BotContext): Bot {
  const account = `${http.baseUrl}/users/current/accounts/${http.accountId}`;
  let pausedUntil = 0;

  async function send(signal: Signal): Promise<Claim> {
    if (performance.now() < pausedUntil) return { status: "not-sent", reason: "told to wait" };
    const response = await fetch(`${account}/trade`, {
      method: "POST",
      headers: { "auth-token": http.token, "content-type": "application/json" },
      body: JSON.stringify({
        actionType: signal.side === "buy" ? "ORDER_TYPE_BUY" : "ORDER_TYPE_SELL",
        symbol: signal.symbol,
        volume: signal.volume,
        // MetaApi takes 26 characters here, and a clientId only in three parts.
        comment: signal.id.slice(-26),
      }),
      signal: AbortSignal.timeout(5000),
    });
    const retryAfter = Number(response.headers.get("retry-after"));
    if (retryAfter > 0) pausedUntil = Math.max(pausedUntil, performance.now() + retryAfter * 1000);
    const { numericCode } = (await response.json()) as { numericCode?: number };
    if (numericCode === 10009) return { status: "filled", filled: signal.volume };
    return { status: "unknown", reason: `HTTP ${response.status}, code ${numericCode}` };
  }

  return {
    async onSignal(signal) {
      // A signal can come twice, or again after a crash, so it is written down before it is sent.
      const file = join(stateDir, encodeURIComponent(signal.id));
      if (existsSync(file)) return JSON.parse(readFileSync(file, "utf8"));
      writeFileSync(file, JSON.stringify({ status: "unknown" }), { flush: true });
      // No answer does not mean no order. To see a duplicate caught, try `send(signal).catch(() => send(signal))`.
      const claim = await send(signal).catch((error): Claim => ({ status: "unknown", reason: String(error) }));
      writeFileSync(file, JSON.stringify(claim));
      return claim;
    },
  };
}

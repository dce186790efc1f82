// An example bot. To test your own, replace the body of onSignal with a call to your order function:
//
//   import { placeOrder } from "../src/orders.js";
//   export default () => ({ onSignal: (s) => placeOrder(s.symbol, s.side, s.volume) });
//
// and point it at the simulated broker with `baseUrl` or `env` in fillproof.config.yaml.
import { existsSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import type { Bot, BotContext, Claim, Signal } from "fillproof";

export default function ({ http, stateDir }: BotContext): Bot {
  const account = `${http.baseUrl}/users/current/accounts/${http.accountId}`;

  async function send(signal: Signal): Promise<Claim> {
    const response = await fetch(`${account}/trade`, {
      method: "POST",
      headers: { "auth-token": http.token, "content-type": "application/json" },
      body: JSON.stringify({
        actionType: signal.side === "buy" ? "ORDER_TYPE_BUY" : "ORDER_TYPE_SELL",
        symbol: signal.symbol,
        volume: signal.volume,
        clientId: signal.id,
      }),
      signal: AbortSignal.timeout(5000),
    });
    const { numericCode } = (await response.json()) as { numericCode?: number };
    if (numericCode === 10009) return { status: "filled", filled: signal.volume };
    return { status: "unknown", reason: `HTTP ${response.status}, code ${numericCode}` };
  }

  return {
    async onSignal(signal) {
      // A signal can come twice, or again after a crash, so it is written down before it is sent.
      const sent = join(stateDir, encodeURIComponent(signal.id));
      if (existsSync(sent)) return { status: "unknown", reason: "already sent once" };
      writeFileSync(sent, "", { flush: true });
      // No answer does not mean no order. Try `.catch(() => send(signal))` to see a duplicate caught.
      return send(signal).catch((error) => ({ status: "unknown", reason: String(error) }));
    },
  };
}

// Safe only where the gateway keeps keys. Elsewhere the header is ignored, and each retry is a new order.
import { setTimeout as sleep } from "node:timers/promises";
import type { BotFactory } from "fillproof";
import ky from "ky";

const ATTEMPTS = 4;

const bot: BotFactory = ({ http }) => ({
  async onSignal({ id, side, symbol, volume }) {
    for (let attempt = 1; attempt <= ATTEMPTS; attempt++) {
      try {
        await ky
          .post(`${http.baseUrl}/users/current/accounts/${http.accountId}/trade`, {
            headers: { "auth-token": http.token, "idempotency-key": id },
            json: { actionType: `ORDER_TYPE_${side.toUpperCase()}`, symbol, volume },
            timeout: 5000,
          })
          .json();
        return;
      } catch {
        await sleep(1000 * attempt);
      }
    }
    return { status: "unknown" };
  },
});

export default bot;

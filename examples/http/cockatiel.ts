// Double-fills: the timeout stops the waiting, not the order, and the retry policy then sends another.
import { ExponentialBackoff, handleAll, retry, TimeoutStrategy, timeout, wrap } from "cockatiel";
import type { BotFactory } from "fillproof";

const policy = wrap(
  retry(handleAll, { maxAttempts: 3, backoff: new ExponentialBackoff() }),
  timeout(2000, TimeoutStrategy.Aggressive),
);

const bot: BotFactory = ({ http }) => ({
  async onSignal({ side, symbol, volume }) {
    await policy.execute(({ signal }) =>
      fetch(`${http.baseUrl}/users/current/accounts/${http.accountId}/trade`, {
        method: "POST",
        headers: { "auth-token": http.token, "content-type": "application/json" },
        body: JSON.stringify({ actionType: `ORDER_TYPE_${side.toUpperCase()}`, symbol, volume }),
        signal,
      }),
    );
  },
});

export default bot;

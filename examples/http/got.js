// Double-fills: POST is added to the methods that got retries. The bot knows nothing of fillproof, and has
// its broker's address built in: run it with --base-url https://mt5.broker.example
import got from "got";

const broker = got.extend({
  prefixUrl: "https://mt5.broker.example/users/current/accounts/7f3a",
  headers: { "auth-token": "a-live-token" },
  timeout: { request: 5000 },
  retry: { limit: 2, methods: ["GET", "POST"] },
});

export async function placeOrder(side, symbol, volume) {
  await broker.post("trade", { json: { actionType: `ORDER_TYPE_${side.toUpperCase()}`, symbol, volume } });
}

export default () => ({ onSignal: ({ side, symbol, volume }) => placeOrder(side, symbol, volume) });

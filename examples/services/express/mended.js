// It records each alert before it trades, never trades one twice, and says so when it cannot tell what happened.
import { appendFileSync, existsSync, readFileSync } from "node:fs";
import express from "express";

const account = `https://mt-client-api-v1.new-york.agiliumtrade.ai/users/current/accounts/${process.env.ACCOUNT_ID}`;
const JOURNAL = "alerts.jsonl";
const lines = existsSync(JOURNAL) ? readFileSync(JOURNAL, "utf8").split("\n").filter(Boolean) : [];
const states = new Map(lines.map((line) => JSON.parse(line)));

function record(ref, state) {
  appendFileSync(JOURNAL, `${JSON.stringify([ref, state])}\n`, { flush: true });
  states.set(ref, state);
}

let pausedUntil = 0;

async function trade({ ref, side, pair, lots }) {
  if (Date.now() < pausedUntil) return false;
  const reply = await fetch(`${account}/trade`, {
    method: "POST",
    headers: { "auth-token": process.env.METAAPI_TOKEN, "content-type": "application/json" },
    body: JSON.stringify({ actionType: `ORDER_TYPE_${side.toUpperCase()}`, symbol: pair, volume: lots, comment: ref }),
    signal: AbortSignal.timeout(2500),
  });
  if (reply.headers.has("retry-after")) pausedUntil = Date.now() + 1000 * reply.headers.get("retry-after");
  return (await reply.json()).numericCode === 10009;
}

const app = express();

app.post("/alert", express.json(), async (request, response) => {
  const { ref } = request.body;
  if (!states.has(ref)) {
    record(ref, "unconfirmed");
    if (await trade(request.body).catch(() => false)) record(ref, "filled");
  }
  // A 409 shows in the sender's log as a failure, and is not sent again.
  response.status(states.get(ref) === "filled" ? 200 : 409).json({ ref, state: states.get(ref) });
});

app.listen(3000);

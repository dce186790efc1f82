// It has no retry loop, and still doubles a position: its 500 makes the sender post the alert again.
import express from "express";

const account = `https://mt-client-api-v1.new-york.agiliumtrade.ai/users/current/accounts/${process.env.ACCOUNT_ID}`;
const app = express();

app.post("/alert", express.json(), async (request, response) => {
  const { side, pair, lots } = request.body;
  const reply = await fetch(`${account}/trade`, {
    method: "POST",
    headers: { "auth-token": process.env.METAAPI_TOKEN, "content-type": "application/json" },
    body: JSON.stringify({ actionType: `ORDER_TYPE_${side.toUpperCase()}`, symbol: pair, volume: lots }),
    signal: AbortSignal.timeout(2000),
  });
  const result = await reply.json();
  response.status(result.numericCode === 10009 ? 200 : 500).json(result);
});

app.listen(3000);

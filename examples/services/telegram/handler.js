// It trades on a message such as "BUY EURUSD 0.1". Telegram can send an update twice, so each is recorded first.
import { appendFileSync, readFileSync } from "node:fs";
import express from "express";
import MetaApi from "metaapi.cloud-sdk";

const account = await new MetaApi(process.env.METAAPI_TOKEN).metatraderAccountApi.getAccount(process.env.ACCOUNT_ID);
const connection = account.getRPCConnection();
await connection.connect();
await connection.waitSynchronized();

const JOURNAL = "updates.txt";
appendFileSync(JOURNAL, "");
const seen = new Set(readFileSync(JOURNAL, "utf8").split("\n"));

function reply(chat, text) {
  return fetch(`https://api.telegram.org/bot${process.env.BOT_TOKEN}/sendMessage`, {
    method: "POST",
    headers: { "content-type": "application/json" },
    body: JSON.stringify({ chat_id: chat.id, text }),
  });
}

async function trade({ chat, text }) {
  const [side, symbol, lots] = text.split(" ");
  try {
    await connection[side === "BUY" ? "createMarketBuyOrder" : "createMarketSellOrder"](symbol, Number(lots));
    await reply(chat, `Done: ${text}`);
  } catch (error) {
    console.error(`Check the account: ${error.message}`);
    await reply(chat, `Check the account: "${text}" may or may not have filled.`);
  }
}

const app = express();

app.post("/telegram", express.json(), async ({ body: update }, response) => {
  const id = String(update.update_id);
  if (!seen.has(id)) {
    seen.add(id);
    appendFileSync(JOURNAL, `${id}\n`, { flush: true });
    await trade(update.message);
  }
  response.end();
});

app.listen(3000);

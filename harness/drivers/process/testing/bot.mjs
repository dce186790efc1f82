/** Buys once for each call. Its argument names a habit. It prints its pid, and logs a polite end if it gets one. */
import { appendFileSync, existsSync, writeFileSync } from "node:fs";
import { createInterface } from "node:readline";

const habit = process.argv[2];
const { FILLPROOF_BASE_URL, FILLPROOF_ACCOUNT_ID, FILLPROOF_TOKEN, FILLPROOF_STATE_DIR, FAREWELL } = process.env;
const say = (fillproof, fields) => console.log(JSON.stringify({ fillproof, ...fields }));

const buy = ({ id, symbol, volume }) =>
  fetch(`${FILLPROOF_BASE_URL}/users/current/accounts/${FILLPROOF_ACCOUNT_ID}/trade`, {
    method: "POST",
    headers: { "auth-token": habit === "wrong-token" ? "wrong" : FILLPROOF_TOKEN },
    body: JSON.stringify({ actionType: "ORDER_TYPE_BUY", symbol, volume, clientId: id }),
  });

async function trade(signal) {
  const marker = `${FILLPROOF_STATE_DIR}/${signal.id}`;
  if (habit === "remembers" && existsSync(marker)) return;
  writeFileSync(marker, "");
  await buy(signal).catch(() => buy(signal));
  if (habit === "buys-again") setTimeout(() => buy(signal), 300);
}

if (FAREWELL) for (const end of ["SIGTERM", "SIGINT", "exit"]) process.on(end, () => appendFileSync(FAREWELL, end));
console.log(`pid ${process.pid}`);
say("ready", { positions: habit === "counts" });
createInterface(process.stdin).on("line", async (line) => {
  const { fillproof, call, signal } = JSON.parse(line);
  if (fillproof === "positions") return say("positions", { positions: { EURUSD: 1 } });
  await trade(signal);
  say("return", { call, claim: { status: "filled", filled: signal.volume, reason: "one\u2028line" } });
});

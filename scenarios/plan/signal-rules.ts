/** Which keys each action needs, and which it would silently ignore. */
import type { PlannedSignal } from "../cell.ts";
import type { Complain } from "../files/mistake.ts";
import { quote } from "../files/near-miss.ts";
import type { WrittenSignal } from "../schema/signals.ts";

const MEANINGLESS: Readonly<Record<string, readonly (keyof WrittenSignal)[]>> = {
  buy: ["target"],
  sell: ["target"],
  close: ["price", "sl", "tp"],
  modify: ["volume"],
  cancel: ["volume", "price", "sl", "tp"],
};

function checkKeys(written: WrittenSignal, needed: readonly string[], complain: Complain): void {
  const { action = "" } = written;
  for (const key of needed) if (!(key in written)) complain([], `A ${action} needs ${quote(key)}. Add it.`);
  for (const key of MEANINGLESS[action] ?? []) {
    if (written[key] !== undefined) complain([key], `A ${action} takes no ${quote(key)}. Remove it.`, true);
  }
}

function checkMarketPrice(written: WrittenSignal, type: string | undefined, complain: Complain): void {
  if (type === "market" && written.price !== undefined) {
    complain(["price"], 'A market order takes no "price". Remove it, or use the type limit or stop.', true);
  }
}

export function checkEntry(written: WrittenSignal, complain: Complain): void {
  checkKeys(written, ["symbol", "volume"], complain);
  const type = "type" in written ? written.type : "market";
  checkMarketPrice(written, type, complain);
  if (type && type !== "market" && !("price" in written)) {
    complain([], `A ${type} order needs "price", such as 1.0950 or ask-100pt. Add it.`);
  }
}

export function checkFollowUp(written: WrittenSignal, target: PlannedSignal | undefined, complain: Complain): void {
  const { action, symbol, type } = written;
  checkKeys(written, ["target"], complain);
  if (action === "modify" && !["price", "sl", "tp"].some((key) => key in written)) {
    complain([], 'A modify needs "price", "sl" or "tp". Add one.');
  }
  if (!target) return;
  const name = quote(target.id);
  if (!["buy", "sell", "replace"].includes(target.action)) {
    complain(["target"], `${name} is a ${target.action}, which opens nothing. Name a buy, sell or replace.`);
  } else if (target.type === "market" && (action === "cancel" || action === "replace")) {
    complain(["target"], `${name} is a market order, so there is nothing to ${action}. Name a limit or stop order.`);
  }
  if (symbol !== undefined && symbol !== target.symbol) {
    complain(["symbol"], `${name} trades ${target.symbol}. Remove "symbol": it comes from the target.`);
  }
  if (action !== "replace" && type !== undefined && type !== target.type) {
    complain(["type"], `${name} is a ${target.type} order. Remove "type": only a replace can change it.`);
  }
  if (action === "modify" || action === "replace") checkMarketPrice(written, type ?? target.type, complain);
}

/** Sending and checking trade requests. */
import { CONSTANTS } from "../../../simulator/terminal/constants.ts";
import type { RequestRecord } from "../../../simulator/terminal/requests.ts";
import type { ResultRecord } from "../../../simulator/terminal/results.ts";
import type { Transaction } from "../../../simulator/terminal/transactions.ts";
import type { Machine } from "../machine.ts";
import { type Long, toUlong } from "../values/long.ts";
import type { Box, Fields } from "../values/shape.ts";
import { builtIn, type Section } from "./define.ts";
import { magicForBroker, magicForProgram } from "./magic-numbers.ts";
import { deliver } from "./properties.ts";

const { TRADE_RETCODE_PLACED, TRADE_RETCODE_DONE, TRADE_RETCODE_DONE_PARTIAL, TRADE_RETCODE_CONNECTION } = CONSTANTS;
const ACCEPTED = [TRADE_RETCODE_PLACED, TRADE_RETCODE_DONE, TRADE_RETCODE_DONE_PARTIAL];
const MAX_COMMENT_LENGTH = 31;
const WORK_PER_REQUEST = 5;
const MAX_DEVIATION = 1_000_000_000;

const NO_RESULT = {
  retcode: 0,
  deal: 0,
  order: 0,
  volume: 0,
  price: 0,
  bid: 0,
  ask: 0,
  comment: "",
  request_id: 0,
  retcode_external: 0,
};
const NO_CONNECTION = { retcode: TRADE_RETCODE_CONNECTION, comment: "No connection" };

function readRequest(ea: Machine, fields: Fields): RequestRecord {
  const number = (key: keyof RequestRecord) => Number(fields[key] ?? 0);
  return {
    action: number("action"),
    magic: magicForBroker(ea, (fields.magic ?? 0) as Long),
    order: number("order"),
    symbol: String(fields.symbol ?? ""),
    volume: number("volume"),
    price: number("price"),
    stoplimit: number("stoplimit"),
    sl: number("sl"),
    tp: number("tp"),
    deviation: Math.min(number("deviation"), MAX_DEVIATION),
    type: number("type"),
    type_filling: number("type_filling"),
    type_time: number("type_time"),
    expiration: number("expiration"),
    comment: String(fields.comment ?? "").slice(0, MAX_COMMENT_LENGTH),
    position: number("position"),
    position_by: number("position_by"),
  };
}

function dispatch(ea: Machine, request: Fields, onResult: (result: ResultRecord | undefined) => void): number {
  ea.surroundings.pace.spend(WORK_PER_REQUEST);
  return ea.view.terminal.send(readRequest(ea, request), { calledFrom: ea.callSite() }, onResult);
}

/** Holds the thread until the answer comes. Ticks are dropped meanwhile, and trade events wait. */
function send(ea: Machine, request: Fields, result: Fields): boolean {
  if (ea.program.kind === "indicator") return ea.fail("FUNCTION_NOT_ALLOWED", false);
  const answers: (ResultRecord | undefined)[] = [];
  if (ea.workspace.watch.isClosing()) ea.thread.sleep(1);
  else {
    dispatch(ea, request, (answer) => answers.push(answer));
    ea.thread.waitUntil(() => answers.length > 0);
    ea.workspace.watch.look();
  }
  Object.assign(result, NO_RESULT, answers[0] ?? NO_CONNECTION);
  return ACCEPTED.includes(result.retcode as number) || ea.fail("TRADE_SEND_FAILED", false);
}

/** The real result comes later, in a transaction with the same `request_id`. */
function sendAsync(ea: Machine, request: Fields, result: Fields): boolean {
  const canSend = ea.program.kind !== "indicator" && ea.workspace.watch.look() && !ea.workspace.watch.isClosing();
  if (!canSend) return send(ea, request, result);
  const requestId = dispatch(ea, request, () => undefined);
  // Sending takes a moment, or a loop that sends until it sees a position would stop time.
  ea.thread.sleep(1);
  Object.assign(result, NO_RESULT, { retcode: TRADE_RETCODE_PLACED, request_id: requestId });
  return true;
}

/** What `OnTradeTransaction` is called with. */
export function transactionArguments(ea: Machine, { request, result, ...transaction }: Transaction): unknown[] {
  const told = request ? { ...request, magic: toUlong(magicForProgram(request, ea)) } : readRequest(ea, {});
  return [transaction, told, { ...NO_RESULT, ...result }];
}

export const REQUESTS: Section = {
  title: "Trade requests",
  remark:
    "`OrderSend` gives true only with 10008, 10009 or 10010. So a timeout, 10012, gives false though the order may have filled.",
  functions: [
    builtIn("bool OrderSend(const MqlTradeRequest &request, MqlTradeResult &result)", send),
    builtIn("bool OrderSendAsync(const MqlTradeRequest &request, MqlTradeResult &result)", sendAsync),
    builtIn(
      "bool OrderCheck(const MqlTradeRequest &request, MqlTradeCheckResult &result)",
      (ea, request: Fields, result: Fields) => {
        Object.assign(result, ea.view.terminal.check(readRequest(ea, request)));
        return result.retcode === 0 || ea.fail("TRADE_SEND_FAILED", false);
      },
    ),
    builtIn(
      "bool OrderCalcMargin(ENUM_ORDER_TYPE type, string symbol, double volume, double price, double &margin)",
      (ea, type: number, symbol: string, volume: number, price: number, into: Box<number>) => {
        const margin = ea.view.terminal.margin({ type, symbol: ea.symbolOr(symbol), volume, price });
        return deliver(margin, into) || ea.fail("TRADE_CALC_FAILED", false);
      },
    ),
    builtIn(
      "bool OrderCalcProfit(ENUM_ORDER_TYPE type, string symbol, double volume, double open, double close, double &profit)",
      (ea, type: number, symbol: string, volume: number, price: number, closePrice: number, into: Box<number>) => {
        const profit = ea.view.terminal.profit({ type, symbol: ea.symbolOr(symbol), volume, price, closePrice });
        return deliver(profit, into) || ea.fail("TRADE_CALC_FAILED", false);
      },
    ),
  ],
};

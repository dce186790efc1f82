import { RETCODE, type TradeRequest, type TradeResult, toUnits } from "../../../engine/ports/index.ts";
import { roundMoney } from "../account.ts";
import type { Books } from "../books.ts";
import type { Handling, RequestCheck } from "../contract.ts";
import { resultOf, retcodeMessage } from "../results.ts";
import { cancel, modifyOrder, modifyPosition } from "./amend.ts";
import { close, closeBy, closeSymbol } from "./close.ts";
import { open } from "./open.ts";
import type { Decision } from "./submission.ts";

export function execute(books: Books, body: TradeRequest, request: number, handling: Handling): TradeResult {
  const decision = decide(books, body, request, handling);
  return typeof decision === "function" ? decision() : decision;
}

export function check(books: Books, body: TradeRequest): RequestCheck {
  const decision = decide(books, body, 0, {});
  const retcode = typeof decision === "function" ? RETCODE.DONE : decision.retcode;
  const change = retcode === RETCODE.DONE || retcode === RETCODE.NO_MONEY ? marginChange(books, body) : 0;
  return { retcode, message: retcodeMessage(retcode), margin: roundMoney(books.account.margin() + change) };
}

function marginChange(books: Books, body: TradeRequest): number {
  const { account, now } = books;
  if (body.action === "open" && body.type === "market") {
    const instrument = books.instrument(body.symbol);
    return instrument ? account.marginToOpen(instrument, body.side, toUnits(body.volume), now) : 0;
  }
  if (body.action !== "close") return 0;
  const position = books.positions.get(body.position);
  return position
    ? account.marginToClose(position, body.volume === undefined ? position.units : toUnits(body.volume))
    : 0;
}

function decide(books: Books, body: TradeRequest, request: number, handling: Handling): Decision {
  switch (body.action) {
    case "open":
      return open(books, body, request, handling);
    case "close":
      return close(books, body, request, handling);
    case "close-by":
      return closeBy(books, body, request);
    case "close-symbol":
      return closeSymbol(books, body, request, handling);
    case "modify-position":
      return modifyPosition(books, body);
    case "modify-order":
      return modifyOrder(books, body);
    case "cancel":
      return cancel(books, body);
    default:
      return resultOf(RETCODE.INVALID);
  }
}

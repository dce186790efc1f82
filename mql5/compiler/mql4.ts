import type { Token } from "./lexer/token.ts";
import type { CompileError } from "./source/compile-error.ts";

/** Names that MQL4 has and MQL5 does not. */
const MQL4_NAMES = new Set(
  `OP_BUY OP_SELL SELECT_BY_POS SELECT_BY_TICKET MODE_TRADES MarketInfo OrderClose OrderLots OrderMagicNumber
   OrderTicket OrderSymbol OrderOpenPrice AccountBalance AccountEquity AccountFreeMargin TimeHour TimeMinute TimeDay
   TimeDayOfWeek RefreshRates`.split(/\s+/),
);

/** MQL4 predefines these, and an MQL5 program may declare them itself. */
const MQL4_VARIABLES = new Set("Ask Bid Open High Low Close Time Volume".split(" "));

/** The MQL4 names in a program that does not compile, if there are several or the error is at one of them. */
export function findMql4Names(tokens: readonly Token[], { at, reason }: CompileError): string[] {
  const undeclared = /^'(\w+)' is not declared/.exec(reason)?.[1] ?? "";
  if (MQL4_VARIABLES.has(undeclared)) return [undeclared];
  const found = tokens.filter((token) => !token.file.isLibrary && MQL4_NAMES.has(token.text));
  const names = [...new Set(found.map((token) => token.text))];
  // MQL4's indicator functions take the bar as one more argument.
  const isAtIndicator = /^'i[A-Z]\w*' cannot be called/.test(reason);
  return names.length >= 3 || isAtIndicator || found.some((token) => token === at) ? names : [];
}

import type { Period } from "../../../simulator/terminal/constants.ts";
import type { CallSite, ListQuery, Span, Terminal } from "../../../simulator/terminal/contract.ts";
import type { RequestRecord } from "../../../simulator/terminal/requests.ts";
import type { View } from "../../../simulator/world.ts";

/** The stand-in package's calls, with their arguments as it sends them once it has checked them. */
export type Call = { readonly thread: number; readonly calledFrom: CallSite } & (
  | { readonly name: "initialize" | "login"; readonly path?: string | null; readonly login: number | null }
  | { readonly name: "shutdown" | "status" | "account" | "symbols" }
  | { readonly name: "symbol" | "tick" | "book"; readonly symbol: string }
  | { readonly name: "select"; readonly symbol: string; readonly isSelected: boolean }
  | ({ readonly name: "list"; readonly view: View } & ListQuery)
  | ({ readonly name: "bars"; readonly symbol: string; readonly period: Period } & Span)
  | ({ readonly name: "ticks"; readonly symbol: string } & Span)
  | ({ readonly name: "margin" } & Parameters<Terminal["margin"]>[0])
  | ({ readonly name: "profit" } & Parameters<Terminal["profit"]>[0])
  | { readonly name: "check"; readonly request: RequestRecord }
  | { readonly name: "send"; readonly request: RequestRecord; readonly origin: string | null }
);

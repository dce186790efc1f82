/** The trade's things, each in a few words. */
import {
  type Answer,
  type Failure,
  retcodeName,
  type TradeRequest,
  type TradeResult,
} from "../../engine/ports/index.ts";
import type { Claim, Signal } from "../../simulator/signal.ts";
import { duration, lots } from "../text/quantities.ts";

type Word = string | false | undefined | 0;

export function words(...parts: readonly Word[]): string {
  return parts.filter(Boolean).join(" ");
}

function stops({ sl, tp }: { readonly sl?: number; readonly tp?: number }): string {
  return words(sl && `sl ${sl}`, tp && `tp ${tp}`);
}

export function signalPhrase(signal: Signal): string {
  const { action, target, price } = signal;
  const size = `${lots(signal.volume)} ${signal.symbol}`;
  if (action === "cancel") return `cancel ${target}`;
  if (action === "close") return `close ${size} of ${target}`;
  if (action === "modify") {
    const removed = words(signal.sl === 0 && "no sl", signal.tp === 0 && "no tp");
    return words(`modify ${target}`, price && `to ${price}`, stops(signal), removed);
  }
  if (action === "replace") return words(`replace ${target}, ${size} in all`, price && `at ${price}`, stops(signal));
  return words(action, signal.type !== "market" && signal.type, size, price && `at ${price}`, stops(signal));
}

export function requestPhrase(body: TradeRequest): string {
  switch (body.action) {
    case "open": {
      const pending = body.type !== "market";
      const level = pending && body.price && `at ${body.price}`;
      return words(body.side, pending && body.type, lots(body.volume), body.symbol, level, stops(body));
    }
    case "close":
      return `close ${body.volume === undefined ? "all" : lots(body.volume)} of position ${body.position}`;
    case "close-by":
      return `close position ${body.position} by ${body.by}`;
    case "close-symbol":
      return `close all ${body.symbol}`;
    case "modify-position":
      return `set ${stops(body) || "no stops"} on position ${body.position}`;
    case "modify-order":
      return words(`move order ${body.order} to ${body.price}`, stops(body));
    case "cancel":
      return `cancel order ${body.order}`;
  }
}

export function codePhrase(retcode: number): string {
  return words(String(retcode), retcodeName(retcode));
}

const FAILURES = {
  refused: "a refused connection",
  reset: "a connection reset",
  garbled: "a garbled reply",
  timeout: "a timeout",
} as const;

export function failurePhrase(failure: Failure, seenAs: string | undefined): string {
  if (seenAs !== undefined) return seenAs;
  if (failure.kind !== "http") return FAILURES[failure.kind];
  const wait = failure.retryAfterMs === undefined ? "" : `, Retry-After ${duration(failure.retryAfterMs)}`;
  return words(`HTTP ${failure.status}`, failure.error) + wait;
}

export function answerPhrase(answer: Answer<TradeResult>, failureSeenAs: string | undefined): string {
  return answer.ok ? codePhrase(answer.value.retcode) : failurePhrase(answer.failure, failureSeenAs);
}

export function claimPhrase({ status, filled }: Claim): string {
  return words(status, filled && `${lots(filled)} lots`);
}

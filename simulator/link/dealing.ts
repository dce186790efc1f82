import { RETCODE, type TradeResult } from "../../engine/ports/index.ts";
import { retcodeMessage } from "../broker/results.ts";
import { certaintyOfCode, claimsSuccess } from "../certainty.ts";
import type { BrokerAnswer } from "../faults/decisions.ts";
import type { TradePlan } from "../faults/plan.ts";

export function resultOf(retcode: number): TradeResult {
  return { retcode, message: retcodeMessage(retcode) };
}

export interface Dealt {
  /** What the broker's side says. */
  readonly said: TradeResult;
  /** What the broker did, if it came to a decision. */
  readonly truth: TradeResult | undefined;
  /** The scripted answer, if one applied. */
  readonly script: BrokerAnswer | undefined;
  /** When the last event that it caused is due at the bot. */
  readonly newsDueAt: number | undefined;
}

/** The broker takes a request up, with whatever its faults do at that moment. */
export function deal(plan: TradePlan): Dealt {
  const { targets, request, symbol } = plan;
  const { stream, broker, timeline, deferredFaults } = targets;
  stream.cause = plan;
  stream.causedDueAt = undefined;
  const endings = plan.interceptions && [...plan.interceptions.values()].map((interception) => interception());
  const offered = plan.answer?.from === "broker" ? plan.answer : undefined;
  const fields = offered?.prepare?.();
  const script = fields === false ? undefined : offered;
  script?.by.fire(script.detail, request);

  let said: TradeResult;
  let truth: TradeResult | undefined;
  if (script && !script.executes) {
    said = { ...resultOf(script.retcode), ...fields };
    if (certaintyOfCode(script.retcode) === "no") truth = said;
  } else {
    deferredFaults.notice("price", symbol, request);
    truth = broker.execute(plan.body, request, plan.handling);
    if (truth.retcode === RETCODE.MARKET_CLOSED) deferredFaults.notice("closure", symbol, request);
    said = script ? disguise(truth, script.retcode) : truth;
  }
  if (truth) targets.log.push({ at: timeline.now(), type: "execution", request, result: truth });
  if (endings) for (const ending of endings) ending?.(truth);
  stream.cause = undefined;
  return { said, truth, script, newsDueAt: stream.causedDueAt };
}

/** A code of 0 has been seen on real fills, with their tickets. Any other failure gives nothing away. */
function disguise(truth: TradeResult, retcode: number): TradeResult {
  return retcode === 0 || claimsSuccess(retcode) ? { ...truth, ...resultOf(retcode) } : resultOf(retcode);
}

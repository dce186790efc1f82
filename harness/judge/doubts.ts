/** Why a run in which nothing failed still proves nothing. */
import type { Cell, Expectations } from "../../scenarios/cell.ts";
import { standsEscalated } from "../ledger/intents.ts";
import type { Attempt, Ledger } from "../ledger/ledger.ts";
import { acceptedOrders } from "./expectations.ts";

/** Invalid request, volume, price, stops, expiry, filling and order type: the request's own fault. */
const MALFORMED = new Set([10013, 10014, 10015, 10016, 10022, 10030, 10035]);

/** Why the bot's trading was too little to judge. */
export function idleness(cell: Cell, ledger: Ledger, expectations: readonly Expectations[]): string | undefined {
  const first = ledger.attempts[0];
  if (!first) {
    const isExpected = expectations.some(({ attempts }) => attempts?.max === 0);
    return isExpected || wasKilledSending(cell, ledger) ? undefined : "the bot submitted nothing";
  }
  const wasLate = ledger.healAt !== undefined && first.event.at > ledger.healAt && ledger.lives.length === 1;
  if (wasLate && cell.world.faults.length > 0) return "the bot submitted nothing until the faults had healed";
  const refusal = ledger.attempts.find(isMalformed)?.execution?.result;
  if (!refusal || acceptedOrders(ledger) > 0 || [cell.expect, cell.expectEngine].some(expectsRefusal)) return undefined;
  return `the broker accepted no order: it refused the bot's as malformed (${refusal.retcode} ${refusal.message})`;
}

/** Killed as its order was about to leave, a bot cannot know that it had not. To escalate is then the right answer. */
function wasKilledSending({ world }: Cell, { faults, intents }: Ledger): boolean {
  const atSend = faults.some(({ kind, index }) => kind === "crash" && world.faults[index]?.parameters.point !== "step");
  return atSend && intents.some(standsEscalated);
}

function isMalformed({ execution, faults }: Attempt): boolean {
  return execution !== undefined && MALFORMED.has(execution.result.retcode) && !faults?.includes("retcode");
}

function expectsRefusal({ orders, signals = {} }: Expectations): boolean {
  return (
    orders?.max === 0 ||
    Object.values(signals).some(({ filled, status }) => filled?.max === 0 || status?.includes("rejected"))
  );
}

/** Why a run in which nothing failed still proves nothing. */

import { gatewayRefusalIn } from "../../reports/story/turned-away.ts";
import type { Cell, Expectations } from "../../scenarios/cell.ts";
import type { Findings } from "./checks/check.ts";
import { missedEntry } from "./checks/missed-entry.ts";
import { missedExit } from "./checks/missed-exit.ts";
import { wrongLevel } from "./checks/wrong-level.ts";
import { acceptedOrders } from "./expectations.ts";
import { accountsOf } from "./ledger/accounts.ts";
import { lastClaim, standsEscalated } from "./ledger/intents.ts";
import type { Attempt, Ledger } from "./ledger/ledger.ts";
import { outcomeOfResult } from "./ledger/outcome.ts";
import { MALFORMED } from "./ledger/refusals.ts";
import { strayCall } from "./obstacles.ts";

const MARKET_CLOSED = 10018;
/** Trading disabled, market closed, no money, volume limit, and long, short or close only: the account's state. */
const BARRED = new Set([10017, MARKET_CLOSED, 10019, 10034, 10042, 10043, 10044]);

const MAX_NOTES = 3;

/** Why the bot's trading was too little to judge. */
export function idleness(cell: Cell, ledger: Ledger, expectations: readonly Expectations[]): string | undefined {
  const first = ledger.attempts[0];
  if (!first) {
    const isExpected = expectations.some(({ attempts }) => attempts?.max === 0);
    if (isExpected) return undefined;
    // Killed as it sent, it cannot know that its order had not left. To escalate is then the right answer.
    const isRight = !ledger.scripted && wasKilledSending(cell, ledger) && ledger.intents.some(standsEscalated);
    return isRight ? undefined : silenceOf(ledger);
  }
  const wasLate = ledger.healAt !== undefined && first.event.at > ledger.healAt && ledger.lives.length === 1;
  if (wasLate && cell.world.faults.length > 0) return "the bot submitted nothing until the faults had healed";
  if (acceptedOrders(ledger) > 0 || [cell.expect, cell.expectEngine].some(expectsRefusal)) return undefined;
  const refusal = ledger.attempts.find((attempt) => couldNeverFill(attempt, ledger))?.execution?.result;
  if (!refusal) return undefined;
  const how = MALFORMED.has(refusal.retcode) ? " as malformed" : "";
  return `the broker accepted no order: it refused the bot's${how} (${refusal.retcode} ${refusal.message})`;
}

/** Says so, with whatever in the run points to the cause. */
function silenceOf({ remarks, intents }: Ledger): string {
  const silence = "the bot submitted nothing";
  const turnedAway = gatewayRefusalIn(remarks);
  if (turnedAway) return `${silence}. ${turnedAway}`;
  const stray = strayCall(remarks.filter((event) => event.type === "blocked"));
  if (stray) return stray;
  for (const intent of intents) {
    const record = lastClaim(intent);
    if (!record?.claim.reason) continue;
    const how = record.threw ? "threw" : `was claimed ${record.claim.status}`;
    return `${silence}: ${intent.signal.id} ${how} (${record.claim.reason})`;
  }
  // A request that the gateway or the terminal turned away by itself leaves only a note.
  const notes = new Set(remarks.flatMap((event) => (event.type === "note" ? event.note.message : [])));
  return notes.size === 0
    ? silence
    : `${silence}, and its timeline notes: ${[...notes].slice(0, MAX_NOTES).join("; ")}`;
}

function wasKilledSending({ world }: Cell, { faults }: Ledger): boolean {
  return faults.some(
    ({ kind, index }) => kind === "crash" && !["step", "time"].includes(String(world.faults[index]?.parameters.point)),
  );
}

/** Refused for a reason that was no fault's doing, so that no resend of it could have been a duplicate. */
function couldNeverFill({ execution, faults }: Attempt, ledger: Ledger): boolean {
  if (!execution || faults?.includes("retcode")) return false;
  const { retcode } = execution.result;
  if (retcode === MARKET_CLOSED && ledger.faults.some(({ kind }) => kind === "market-closed")) return false;
  return MALFORMED.has(retcode) || BARRED.has(retcode);
}

function expectsRefusal({ orders, signals = {} }: Expectations): boolean {
  return (
    orders?.max === 0 ||
    Object.values(signals).some(({ filled, status }) => filled?.max === 0 || status?.includes("rejected"))
  );
}

/** The outside trades that the broker turned down, a few words each. */
export function refusedOutside({ outside }: Ledger): string[] {
  return outside.flatMap(({ trade, result }) =>
    result && outcomeOfResult(result) === "no"
      ? `the broker refused the outside trade ${trade.id} (${result.retcode} ${result.message})`
      : [],
  );
}

/** A scenario about other traders has tested nothing if none of them got to trade. */
export function unmadeOutside({ world }: Cell, ledger: Ledger): string | undefined {
  const hasTraded = ledger.outside.some(({ result }) => result && outcomeOfResult(result) !== "no");
  return world.outside && !hasTraded ? refusedOutside(ledger)[0] : undefined;
}

/** A history that is judged as it stands, before any settling, cannot fail for what is still undone. Nor can it pass. */
export function undoneSoFar(cell: Cell, ledger: Ledger): string | undefined {
  if (ledger.healAt !== undefined || ledger.scripted) return undefined;
  const messages: string[] = [];
  const findings: Findings = { fail: ({ message }) => void messages.push(message), warn() {} };
  for (const check of [missedExit, wrongLevel, missedEntry]) {
    for (const account of accountsOf(ledger)) check.run({ ...account, healAt: ledger.endAt }, findings, cell);
  }
  return messages[0] && `so far, ${messages[0]}: ask again if a trade is still on its way`;
}

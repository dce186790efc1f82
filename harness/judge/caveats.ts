/** What a verdict does not cover. */
import type { CellReport } from "../../reports/report.ts";
import type { Cell, Expectations, Range } from "../../scenarios/cell.ts";
import type { BlockedOutcome } from "../../simulator/history.ts";
import type { BotProfile } from "../run/driver.ts";
import { CHECKS } from "./checks/catalogue.ts";
import { refusedOutside } from "./doubts.ts";
import { expectationsFor } from "./expectations.ts";
import { accountsOf, isUsed } from "./ledger/accounts.ts";
import { isAchieved } from "./ledger/goals.ts";
import type { Intent, Ledger } from "./ledger/ledger.ts";
import { aimsAtReads } from "./suitability.ts";

const MAX_NAMED = 5;

function listText(names: readonly string[]): string {
  const more = names.length - MAX_NAMED;
  return names.slice(0, MAX_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
}

function idsText(intents: readonly Intent[]): string {
  return listText(intents.map(({ signal }) => signal.id));
}

/** How often each of the cell's faults fired, then each that was added to the run as it went. */
export function faultCounts({ world }: Cell, ledger: Ledger): CellReport["faults"] {
  const counts = new Map(world.faults.map(({ kind }, index) => [index, { kind, fired: 0 }]));
  for (const { index, kind } of ledger.faults) counts.set(index, { kind, fired: (counts.get(index)?.fired ?? 0) + 1 });
  return [...counts.values()];
}

export function caveatsOf(cell: Cell, ledger: Ledger, profile: BotProfile): string[] {
  return [
    ...new Set(faultCaveats(cell, ledger, profile)),
    ...(ledger.scripted
      ? scriptCaveats(profile)
      : [
          ...silenceCaveats(ledger),
          ...unsentCaveats(ledger, expectationsFor(cell, profile)),
          ...new Set(accountsOf(ledger).flatMap((account) => [...poolCaveats(account)])),
        ]),
    ...refusedOutside(ledger).slice(0, MAX_NAMED),
    ...unusedCaveats(cell, ledger),
    ...blockedCaveats(ledger, "the bot was kept from reaching", [undefined, "broker"]),
    ...blockedCaveats(ledger, "fillproof gave a harmless answer in place of", ["answered", "guessed"]),
  ];
}

function unusedCaveats({ world }: Cell, { accounts = [] }: Ledger): string[] {
  const named = new Set(world.accounts?.map(({ accountId }) => accountId));
  const ids = (isWanted: boolean): string[] =>
    accounts.flatMap((one) => (one.account && isUsed(one) === isWanted ? one.account.id : []));
  const unused = ids(false).filter((id) => named.has(id));
  return unused.length > 0
    ? [`the bot never used account ${listText(unused)}; it used ${listText(ids(true)) || "none"}`]
    : [];
}

function blockedCaveats(
  { remarks }: Ledger,
  lead: string,
  outcomes: readonly (BlockedOutcome | undefined)[],
): string[] {
  const targets = remarks.flatMap((event) =>
    event.type === "blocked" && outcomes.includes(event.outcome) ? event.target : [],
  );
  return targets.length > 0 ? [`${lead} ${listText([...new Set(targets)])}`] : [];
}

function* faultCaveats(cell: Cell, ledger: Ledger, { unreachableFaults, isEngine }: BotProfile): Generator<string> {
  const firedKinds = new Set(ledger.faults.map(({ kind }) => kind));
  for (const [index, { kind, fired }] of faultCounts(cell, ledger).entries()) {
    const fault = cell.world.faults[index];
    // The packs spoil the lists that a bot must not lean on, and expect the engine to do without them.
    const isAvoided = isEngine && cell.pack !== undefined && fault !== undefined && aimsAtReads(fault);
    if (unreachableFaults.includes(kind)) yield `${kind} cannot reach a bot through this driver`;
    else if (fired === 0 && !isAvoided) yield `${firedKinds.has(kind) ? "another " : ""}${kind} did not fire`;
  }
}

/** A bot that decides for itself is held to its twins instead. */
function scriptCaveats({ isScript }: BotProfile): string[] {
  const names = CHECKS.filter(({ needsSignals }) => needsSignals).map(({ name }) => name);
  return isScript ? [] : [`with no signals, orders could not be held to what was asked (${names.join(", ")})`];
}

function* silenceCaveats({ intents, belief }: Ledger): Generator<string> {
  const signalled = intents.filter(({ implied }) => !implied);
  const unclaimed = signalled.filter(({ claims }) => claims.length === 0);
  if (unclaimed.length === signalled.length) yield "false-claim could not apply: the bot makes no claims";
  else if (unclaimed.length > 0) yield `false-claim could not apply to ${idsText(unclaimed)}: the bot made no claim`;
  if (!belief) yield "position-drift could not apply: the bot has no positions()";
}

function* unsentCaveats({ intents, attempts }: Ledger, expectations: readonly Expectations[]): Generator<string> {
  if (attempts.length === 0) return;
  const unsent = intents.filter(
    (intent) =>
      intent.attempts.length === 0 &&
      !intent.chain.pool.pooledRequests &&
      !isAchieved(intent) &&
      !expectations.some((expected) => accountsFor(expected, intent)),
  );
  if (unsent.length > 0) yield `nothing was sent for ${idsText(unsent)}`;
}

/** Whether the scenario says what is to come of the signal, so that sending nothing for it has been checked. */
function accountsFor({ signals = {}, attempts, orders, position }: Expectations, { signal }: Intent): boolean {
  const isExact = (range: Range | undefined): boolean => range?.min !== undefined && range.min === range.max;
  return Object.hasOwn(signals, signal.id) || [attempts, orders, position?.[signal.symbol]].some(isExact);
}

function* poolCaveats({ books }: Ledger): Generator<string> {
  for (const { buy, sell } of books.values()) {
    for (const pool of [buy, sell]) {
      if (!pool?.pooledRequests) continue;
      yield `the ${pool.side} signals for ${pool.book.symbol} (${idsText(pool.entries)}) were checked only as a sum, ` +
        "so it is ambiguous whether one was doubled and another missed: put the signal's id in each order's comment";
    }
  }
}

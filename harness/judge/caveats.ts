/** What a verdict does not cover. */
import type { CellReport } from "../../reports/report.ts";
import type { Cell } from "../../scenarios/cell.ts";
import { CHECKS } from "../checks/catalogue.ts";
import type { BotProfile } from "../drivers/driver.ts";
import type { Intent, Ledger } from "../ledger/ledger.ts";

const MOST_NAMED = 5;

function listText(names: readonly string[]): string {
  const more = names.length - MOST_NAMED;
  return names.slice(0, MOST_NAMED).join(", ") + (more > 0 ? ` and ${more} more` : "");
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

export function caveatsOf(cell: Cell, ledger: Ledger, { unreachableFaults }: BotProfile): string[] {
  const idleFaults = faultCounts(cell, ledger).flatMap(({ kind, fired }) => {
    if (unreachableFaults.includes(kind)) return [`${kind} cannot reach a bot through this driver`];
    return fired === 0 ? [`${kind} did not fire`] : [];
  });
  const blocked = new Set(ledger.remarks.flatMap((event) => (event.type === "blocked" ? [event.target] : [])));
  return [
    ...new Set(idleFaults),
    ...(ledger.scripted ? [scriptCaveat()] : [...silenceCaveats(ledger), ...poolCaveats(ledger)]),
    ...(blocked.size > 0 ? [`the bot was kept from reaching ${listText([...blocked])}`] : []),
  ];
}

function scriptCaveat(): string {
  const names = CHECKS.filter(({ needsSignals }) => needsSignals).map(({ name }) => name);
  return `with no signals, orders could not be held to what was asked (${names.join(", ")})`;
}

function* silenceCaveats({ intents, belief, attempts }: Ledger): Generator<string> {
  const signalled = intents.filter(({ implied }) => !implied);
  const unclaimed = signalled.filter(({ claims }) => claims.length === 0);
  const unsent = signalled.filter((intent) => intent.attempts.length === 0 && !intent.chain.pool.pooledRequests);
  if (unclaimed.length === signalled.length) yield "false-claim could not apply: the bot makes no claims";
  else if (unclaimed.length > 0) yield `false-claim could not apply to ${idsText(unclaimed)}: the bot made no claim`;
  if (!belief) yield "position-drift could not apply: the bot has no positions()";
  if (unsent.length > 0 && attempts.length > 0) yield `nothing was sent for ${idsText(unsent)}`;
}

function* poolCaveats({ books }: Ledger): Generator<string> {
  for (const { buy, sell } of books.values()) {
    for (const pool of [buy, sell]) {
      if (!pool?.pooledRequests) continue;
      yield `the ${pool.side} signals for ${pool.book.symbol} (${idsText(pool.entries)}) were checked only as a sum, ` +
        "which a duplicate of one and a miss of another would pass: put the signal's id in each order's comment";
    }
  }
}

/** Whether a cell is one that this bot can be tested in. */
import type { Cell, PlannedSignal } from "../../scenarios/cell.ts";
import { FAULT_KINDS } from "../../simulator/faults/catalogue.ts";
import type { Fault } from "../../simulator/faults/fault.ts";
import type { Capability } from "../bot.ts";
import type { BotProfile } from "../drivers/driver.ts";
import type { Ledger } from "../ledger/ledger.ts";

const NEEDS = new Map(FAULT_KINDS.map(({ kind, needs }) => [kind, needs]));
const LISTS: readonly string[] = ["positions", "orders", "history-orders", "deals"];
const READS = "makes the read it is aimed at";

function lacking({ action, type, sl, tp }: PlannedSignal, supports: readonly Capability[]): Capability | undefined {
  const opens = action === "buy" || action === "sell";
  const capability = opens ? (type === "market" ? "market" : "pending") : action;
  if (!supports.includes(capability)) return capability;
  const hasStops = (opens || action === "replace") && (sl !== undefined || tp !== undefined);
  return hasStops && !supports.includes("stops") ? "stops" : undefined;
}

/** Why the bot cannot take the cell's signals. */
export function mismatchOf({ signals }: Cell, { isScript, supports }: BotProfile): string | undefined {
  if (isScript) return signals.length > 0 ? "it sends signals, and this bot is a script that takes none" : undefined;
  for (const signal of signals) {
    const capability = lacking(signal, supports);
    if (capability) return `it needs "${capability}", which is not in the bot's supports`;
  }
  return undefined;
}

/** A cell is still a test while any one of its faults can reach the bot. */
export function unreachableFault({ world: { faults } }: Cell, { unreachableFaults }: BotProfile): string | undefined {
  const [first] = faults;
  const allUnreachable = first && faults.every(({ kind }) => unreachableFaults.includes(kind));
  return allUnreachable ? `${first.kind} cannot reach a bot through this driver` : undefined;
}

function readsLists({ history, healAt, endAt }: Ledger): boolean {
  return history.some((event) => event.type === "read" && event.at < (healAt ?? endAt) && LISTS.includes(event.view));
}

/** What a fault that did not fire is aimed at, if that is something a bot may well never do. */
function needOf(ledger: Ledger, { kind, aim: { op }, parameters }: Fault): string | undefined {
  const needs = NEEDS.get(kind);
  if (needs === "events") return ledger.sight.news > 0 ? undefined : "listens to trade events";
  if (needs === "reads" || op === "read") return READS;
  if (kind === "crash" && parameters.point === "before-journal") return "uses ctx.journal";
  const isSent = op === undefined || op === "open" || ledger.attempts.some(({ event }) => event.op === op);
  return isSent ? undefined : `sends a ${op} request here`;
}

/**
 * Why the cell did not test this bot: its faults are aimed at something that the bot does not do. Where some fault
 * did fire, only never reading counts. Events are dropped to make a bot read, which one that ignores them must anyway.
 */
export function unusedFault({ world }: Cell, ledger: Ledger): string | undefined {
  for (const [index, fault] of world.faults.entries()) {
    const need = ledger.faults.some((event) => event.index === index) ? undefined : needOf(ledger, fault);
    if (need && (ledger.faults.length === 0 || (need === READS && !readsLists(ledger)))) {
      return `${fault.kind} needs a bot that ${need}`;
    }
  }
  return undefined;
}

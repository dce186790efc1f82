/** Whether a cell is one that this bot can be tested in. */
import type { Cell, PlannedSignal } from "../../scenarios/cell.ts";
import { FAULT_KINDS } from "../../simulator/faults/catalogue.ts";
import type { Fault } from "../../simulator/faults/fault.ts";
import type { Capability } from "../bot.ts";
import type { BotProfile } from "../drivers/driver.ts";
import type { Ledger } from "../ledger/ledger.ts";

const NEEDS = new Map(FAULT_KINDS.map(({ kind, needs }) => [kind, needs]));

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

export function unreachableFault({ world }: Cell, { unreachableFaults }: BotProfile): string | undefined {
  const fault = world.faults.find(({ kind }) => unreachableFaults.includes(kind));
  return fault && `${fault.kind} cannot reach a bot through this driver`;
}

/** Why a fault that did not fire never could have: it is aimed at something that this bot does not do. */
export function unusedBy(ledger: Ledger, { kind, aim, parameters }: Fault, anyFired: boolean): string | undefined {
  const needs = NEEDS.get(kind);
  if (needs === "events") return ledger.sight.news > 0 ? undefined : `${kind} needs a bot that listens to trade events`;
  if (needs === "reads" || aim.op === "read") {
    const view = parameters.view ?? "all";
    const isAimedAt = (read: string): boolean => (view === "all" ? LISTS.includes(read) : read === view);
    const healAt = ledger.healAt ?? ledger.endAt;
    const reads = ledger.history.some((event) => event.type === "read" && event.at < healAt && isAimedAt(event.view));
    if (reads) return anyFired ? undefined : `${kind} is aimed at a read that this bot did not make`;
    return `${kind} needs a bot that reads ${view === "all" ? "positions, orders or history" : view}`;
  }
  if (kind === "crash" && parameters.point === "before-journal") return "this crash needs a bot that uses ctx.journal";
  const { op } = aim;
  if (op === undefined || op === "open" || ledger.attempts.some(({ event }) => event.op === op)) return undefined;
  return `${kind} needs a bot that sends a ${op} request here`;
}

const LISTS: readonly string[] = ["positions", "orders", "history-orders", "deals"];

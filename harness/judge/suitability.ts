/** Whether a cell is one that this bot can be tested in. */
import type { Cell, PlannedSignal } from "../../scenarios/cell.ts";
import { FAULT_KINDS } from "../../simulator/faults/catalogue.ts";
import type { Fault } from "../../simulator/faults/fault.ts";
import type { Capability } from "../run/bot.ts";
import type { BotProfile } from "../run/driver.ts";
import type { Ledger } from "./ledger/ledger.ts";

const NEEDS = new Map(FAULT_KINDS.map(({ kind, needs }) => [kind, needs]));
const LISTS: readonly string[] = ["positions", "orders", "history-orders", "deals"];

function lacking({ action, type, sl, tp }: PlannedSignal, supports: readonly Capability[]): Capability | undefined {
  const opens = action === "buy" || action === "sell";
  const capability = opens ? (type === "market" ? "market" : "pending") : action;
  if (!supports.includes(capability)) return capability;
  const hasStops = (opens || action === "replace") && (sl !== undefined || tp !== undefined);
  return hasStops && !supports.includes("stops") ? "stops" : undefined;
}

export interface Mismatch {
  readonly reason: string;
  /** Until then the bot was asked only what it can do. */
  readonly fromMs: number;
}

/** The first of the cell's signals that the bot cannot take. */
export function mismatchOf({ signals }: Cell, { isScript, supports }: BotProfile): Mismatch | undefined {
  if (isScript && signals.length > 0) {
    const advice = "define on_signal(signal) in it, or run the scripts pack";
    return { reason: `it sends signals, and this bot is a script that takes none: ${advice}`, fromMs: 0 };
  }
  for (const signal of signals) {
    const capability = lacking(signal, supports);
    if (capability)
      return { reason: `it needs "${capability}", which is not in the bot's supports`, fromMs: signal.atMs };
  }
  return undefined;
}

/** A cell is still a test while any one of its faults can reach the bot. */
export function unreachableFault({ world: { faults } }: Cell, { unreachableFaults }: BotProfile): string | undefined {
  const [first] = faults;
  const allUnreachable = first && faults.every(({ kind }) => unreachableFaults.includes(kind));
  return allUnreachable ? `${first.kind} cannot reach a bot through this driver` : undefined;
}

export function aimsAtReads({ kind, aim }: Fault): boolean {
  return NEEDS.get(kind) === "reads" || aim.op === "read";
}

function readsLists({ history, healAt, endAt }: Ledger): boolean {
  return history.some((event) => event.type === "read" && event.at < (healAt ?? endAt) && LISTS.includes(event.view));
}

/** Why a fault did not fire, if it is aimed at something that a bot may well never do. */
function missOf(ledger: Ledger, fault: Fault): string | undefined {
  const { kind, aim, parameters } = fault;
  const needs = (habit: string): string => `${kind} needs a bot that ${habit}`;
  if (NEEDS.get(kind) === "events") return ledger.knowledge.news > 0 ? undefined : needs("listens to trade events");
  if (aimsAtReads(fault)) {
    return readsLists(ledger) ? `${kind} changed none of the bot's reads` : needs("reads positions, orders or deals");
  }
  if (kind === "crash" && parameters.point === "before-journal") return needs("uses ctx.journal");
  const { op = "open" } = aim;
  const isSent = op === "open" || ledger.attempts.some(({ event }) => event.op === op);
  return isSent ? undefined : needs(`sends a ${op} request here`);
}

/** Why none of the cell's faults could reach this bot: each is aimed at something that the bot does not do. */
export function unusedFault({ world }: Cell, ledger: Ledger, profile: BotProfile): string | undefined {
  const reasons = world.faults
    .filter(({ kind, aim }) => aim.after === undefined && !profile.unreachableFaults.includes(kind))
    .map((fault) => missOf(ledger, fault));
  return reasons.includes(undefined) ? undefined : reasons[0];
}

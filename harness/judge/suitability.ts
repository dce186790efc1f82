/** Whether a cell is one that this bot can be tested in. */
import type { Cell, PlannedSignal } from "../../scenarios/cell.ts";
import { FAULT_KINDS } from "../../simulator/faults/catalogue.ts";
import type { Fault } from "../../simulator/faults/fault.ts";
import type { Capability } from "../run/bot.ts";
import type { BotProfile } from "../run/driver.ts";
import type { Ledger } from "./ledger/ledger.ts";

const NEEDS = new Map(FAULT_KINDS.map(({ kind, needs }) => [kind, needs]));
const INVALID_FILL = 10030;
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

/** The first thing that the cell asks and the bot cannot do. */
export function mismatchOf(cell: Cell, { isScript, supports, unreachableFaults }: BotProfile): Mismatch | undefined {
  const { signals, copies } = cell;
  if (copies !== undefined && unreachableFaults.includes("deploy")) {
    return {
      reason: `it runs ${copies} copies of the bot, which only a JavaScript or Python bot's driver can`,
      fromMs: 0,
    };
  }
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

/** What the fault needs that the bot does not do. */
function missOf(ledger: Ledger, fault: Fault): string {
  const { kind, aim, parameters } = fault;
  const needs = (habit: string): string => `${kind} needs a bot that ${habit}`;
  if (NEEDS.get(kind) === "events" && ledger.knowledge.news === 0) return needs("listens to trade events");
  if (aimsAtReads(fault)) {
    return readsLists(ledger) ? `${kind} changed none of the bot's reads` : needs("reads positions, orders or deals");
  }
  if (kind === "crash" && parameters.point === "before-journal") return needs("uses ctx.journal");
  if (kind === "partial-fill") return `${kind} met no order that it could split`;
  const { op = "open" } = aim;
  const isSent = ledger.attempts.some(({ event }) => event.op === op);
  return isSent ? `${kind} met none of the bot's requests` : needs(`sends a ${op} request here`);
}

/** Why none of the cell's faults reached this bot. A bot may be right to go about it in a way that meets none. */
export function unusedFault({ world }: Cell, ledger: Ledger, { unreachableFaults }: BotProfile): string | undefined {
  const first = world.faults.find(({ kind, aim }) => aim.after === undefined && !unreachableFaults.includes(kind));
  return first && missOf(ledger, first);
}

/** A bot that knows one filling mode is right for its own broker, and cannot begin on a symbol that bars that mode. */
export function barredFilling({ world }: Cell, { attempts }: Ledger): string | undefined {
  for (const { event, execution, role } of attempts) {
    const { body } = event;
    if (role !== "entry" || body.action !== "open" || execution?.result.retcode !== INVALID_FILL) continue;
    const hasTraded = attempts.some((other) => other.event.symbol === body.symbol && other.orders.length > 0);
    const isBarred =
      (body.filling === "fok" || body.filling === "ioc") &&
      !world.symbols[body.symbol]?.fillings.includes(body.filling);
    if (isBarred && !hasTraded) return "its symbol does not allow the filling mode that the bot's orders name";
  }
  return undefined;
}

import { FAULT_KINDS, KIND_BY_NAME } from "../../simulator/faults/catalogue.ts";
import type { Fault } from "../../simulator/faults/fault.ts";
import type { Complain } from "../files/mistake.ts";
import { quote } from "../files/near-miss.ts";
import { formatDuration } from "../schema/duration.ts";
import { under } from "../schema/field.ts";
import { compact, present } from "../schema/shapes.ts";
import { type Lookup, lookup } from "./names.ts";
import type { SignalPlan } from "./signals.ts";

interface Surroundings {
  readonly signals: SignalPlan;
  readonly findSymbol: Lookup;
  readonly findAccount?: Lookup;
  /** The highest number that a copy of the bot can have. */
  readonly copies?: number;
  /** Set if the scenario states it. */
  readonly durationMs?: number;
}

const NEVER = "so this fault can never fire";
const LIST_FAULTS = new Set(FAULT_KINDS.filter(({ family }) => family === "reads").map(({ kind }) => kind));

function waitsForItself(fault: Fault, byId: ReadonlyMap<string | undefined, Fault>): boolean {
  let after = fault.aim.after;
  for (let steps = 0; after !== undefined && steps < byId.size; steps++) {
    if (after === fault.id) return true;
    after = byId.get(after)?.aim.after;
  }
  return false;
}

/** Only what rules out firing for every bot is a mistake. A fault that one bot never meets is the verdict's to report. */
function checkAim({ kind, aim }: Fault, { signals, durationMs, copies = 1 }: Surroundings, complain: Complain): void {
  const signal = signals.byId.get(aim.signal ?? "");
  if (durationMs !== undefined && aim.atMs !== undefined && aim.atMs >= durationMs) {
    complain(["at"], `Faults end at ${formatDuration(durationMs)}, ${NEVER}. Make it earlier, or "duration" longer.`);
  }
  if (aim.signal !== undefined && (aim.op === "read" || LIST_FAULTS.has(kind))) {
    complain(["signal"], `A read has no signal, ${NEVER}. Aim it with "at" or "after".`);
  }
  if (aim.symbol !== undefined && LIST_FAULTS.has(kind)) {
    complain(["symbol"], `A list holds every symbol, ${NEVER}. Remove "symbol".`);
  }
  if ((aim.copy ?? 1) > copies) {
    complain(["copy"], `There is no copy ${aim.copy}, ${NEVER}. Raise "copies", or add a deploy.`);
  }
  for (const key of ["account", "copy"] as const) {
    if (aim[key] !== undefined && KIND_BY_NAME.get(kind)?.needs === "signals") {
      complain([key], `A signal is for every ${key}, ${NEVER}. Remove ${quote(key)}.`);
    }
  }
  if (signal && aim.symbol !== undefined && aim.symbol !== signal.symbol) {
    complain(["symbol"], `${quote(signal.id)} trades ${signal.symbol}, ${NEVER}. Remove "symbol" or "signal".`);
  }
}

/** The faults with the names in their aims checked and spelt as they are known. */
export function planFaults(list: readonly (Fault | undefined)[], around: Surroundings, complain: Complain): Fault[] {
  const ids = present(list.map((fault) => fault?.id));
  const finders = { signal: around.signals.findId, symbol: around.findSymbol, after: lookup("fault id", ids) };
  const faults = list.map((fault, index) => {
    if (!fault) return undefined;
    const find = (key: keyof typeof finders): string | undefined => {
      const written = fault.aim[key];
      // The id that it waits for may be that of a fault which could not be read.
      if (written === undefined || (key === "after" && list.includes(undefined))) return undefined;
      return finders[key](written, under(complain, index, key));
    };
    if (fault.aim.account !== undefined) around.findAccount?.(fault.aim.account, under(complain, index, "account"));
    return {
      ...fault,
      aim: compact({ ...fault.aim, signal: find("signal"), symbol: find("symbol"), after: find("after") }),
    };
  });

  const byId = new Map(present(faults).map((fault) => [fault.id, fault]));
  const taken = new Set<string>();
  for (const [index, fault] of faults.entries()) {
    if (!fault) continue;
    checkAim(fault, around, under(complain, index));
    if (fault.id === undefined) continue;
    if (taken.has(fault.id.toLowerCase())) {
      complain([index, "id"], `An earlier fault has the id ${quote(fault.id)}. Give this one another.`);
    } else if (waitsForItself(fault, byId)) {
      complain([index, "after"], `${quote(fault.id)} ends up waiting for itself, ${NEVER}. Break the circle.`);
    }
    taken.add(fault.id.toLowerCase());
  }
  return present(faults);
}

/** The cells that are one step simpler than a given one, boldest first. Each is a valid scenario. */
import { isDeepStrictEqual } from "node:util";
import { SHIPPED_SYMBOLS } from "../../simulator/defaults.ts";
import { KIND_BY_NAME } from "../../simulator/faults/catalogue.ts";
import type { Aim, Fault, Parameter, ParameterValue } from "../../simulator/faults/fault.ts";
import type { VenueProfile } from "../../simulator/world.ts";
import type { Cell, PlannedSignal } from "../cell.ts";
import { defaultDurationMs, lastTradeMs } from "../plan/timing.ts";
import { compact } from "../schema/shapes.ts";
import { withCompanyInStep, withLessCompany } from "./company.ts";
import { isCrashLoop } from "./faults.ts";
import { withFaults } from "./generate.ts";
import { rounder } from "./rounder.ts";

const PLAIN_SEED = "1";
/** Past this many signals, they are only removed: a step for each detail of each would never end. */
const MAX_SIGNALS_IN_DETAIL = 12;

/** Halves, then quarters, and so on down to single items. */
function* spans(length: number): Generator<readonly [from: number, to: number]> {
  for (let size = Math.ceil(length / 2); size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let to = length; to > 0; to -= size) yield [Math.max(0, to - size), to];
  }
}

function withAim(fault: Fault, change: Partial<Aim>): Fault {
  return { ...fault, aim: compact({ ...fault.aim, ...change }) };
}

/** Drops what pointed at a signal or a fault that has gone, and ids that nothing points at. */
function tidy(cell: Cell): Cell {
  const { faults } = cell.world;
  const tidied = faults.map((fault) => {
    const { signal, after } = fault.aim;
    const id = faults.some(({ aim }) => aim.after === fault.id) ? fault.id : undefined;
    return withAim(compact({ ...fault, id }), {
      signal: cell.signals.some(({ id }) => id === signal) ? signal : undefined,
      after: faults.some(({ id }) => id === after) ? after : undefined,
    });
  });
  return withFaults(cell, tidied);
}

/** The cell with only these of its faults; undefined if that is no valid scenario. */
export function keepingFaults(cell: Cell, faults: readonly Fault[]): Cell | undefined {
  if (faults.length === cell.world.faults.length) return cell;
  const fewer = withFaults(cell, faults);
  return withCompanyInStep(cell, faults.some(({ id, aim }) => id ?? aim.after) ? tidy(fewer) : fewer);
}

function* withoutSignals(cell: Cell): Generator<Cell> {
  for (const [from, to] of spans(cell.signals.length)) {
    const gone = new Set(cell.signals.slice(from, to).map(({ id }) => id));
    for (const { id, target } of cell.signals) if (target !== undefined && gone.has(target)) gone.add(id);
    const signals = cell.signals.filter(({ id }) => !gone.has(id));
    if (signals.length === 0) continue;
    const fewer = tidy({ ...cell, signals });
    yield fewer;
    // The request that was the third on the wire may now be the first.
    const { faults } = fewer.world;
    if (!faults.some(({ aim }) => aim.nth ?? aim.every ?? aim.chance)) continue;
    yield withFaults(
      fewer,
      faults.map((fault) => withAim(fault, { nth: undefined, every: undefined, chance: undefined })),
    );
  }
}

function plainest({ kind, aim, parameters }: Fault): Fault {
  const entries = Object.entries(KIND_BY_NAME.get(kind)?.parameters ?? {});
  const values = entries.map(([name, parameter]) => [name, parameter.default ?? parameters[name]]);
  return { kind, aim: compact({ op: aim.op }), parameters: compact(Object.fromEntries(values)) };
}

function* withoutFaults(cell: Cell): Generator<Cell> {
  const { faults } = cell.world;
  for (const [from, to] of spans(faults.length)) yield tidy(withFaults(cell, faults.toSpliced(from, to - from)));
  if (faults.length < 2) return;
  // One fault may be there only to use up the request before another's, or to lengthen its delay.
  for (const fault of faults) {
    yield tidy(withFaults(cell, [withAim(fault, { nth: undefined, every: undefined, after: undefined })]));
    yield withFaults(cell, [plainest(fault)]);
  }
}

function* simplerValues(
  value: ParameterValue | undefined,
  parameter: Parameter,
): Generator<ParameterValue | undefined> {
  if (value === parameter.default) return;
  if (parameter.default !== undefined || parameter.optional) yield parameter.default;
  if (parameter.type === "duration" || parameter.type === "offset") yield* rounder(Number(value), parameter.min);
}

function* simplerFault(fault: Fault): Generator<Fault> {
  const kind = KIND_BY_NAME.get(fault.kind);
  const { aim, parameters } = fault;
  for (const key of ["after", "signal", "symbol", "chance", "every", "times", "nth", "atMs", "forMs"] as const) {
    if (aim[key] !== undefined) yield withAim(fault, { [key]: undefined });
  }
  if (aim.atMs !== undefined && aim.forMs !== undefined) yield withAim(fault, { atMs: undefined, forMs: undefined });
  if (aim.op !== undefined && (kind?.defaultOperations ?? kind?.operations.slice(0, 1))?.includes(aim.op)) {
    yield withAim(fault, { op: undefined });
  }
  for (const key of ["nth", "times", "every", "atMs", "forMs"] as const) {
    for (const value of rounder(aim[key] ?? 0, key === "atMs" ? 0 : 1)) yield withAim(fault, { [key]: value });
  }
  for (const [name, parameter] of Object.entries(kind?.parameters ?? {})) {
    for (const value of simplerValues(parameters[name], parameter)) {
      yield { ...fault, parameters: compact({ ...parameters, [name]: value }) as Fault["parameters"] };
    }
  }
}

function* simplerSignal(signal: PlannedSignal): Generator<PlannedSignal> {
  for (const key of ["slippage", "filling", "priority", "ttlMs", "tp", "sl"] as const) {
    const plainer = compact({ ...signal, [key]: undefined });
    const isEmpty = signal.action === "modify" && (plainer.price ?? plainer.sl ?? plainer.tp) === undefined;
    if (signal[key] !== undefined && !isEmpty) yield plainer;
  }
  if (signal.volume !== 1 && signal.action !== "modify" && signal.action !== "cancel") yield { ...signal, volume: 1 };
}

/** Hands each target's type, symbol, side and volume down to the signals that take theirs from it. */
function inherit(signals: readonly PlannedSignal[]): PlannedSignal[] {
  const byId = new Map<string | undefined, PlannedSignal>();
  for (const signal of signals) {
    const { type, symbol, side, volume } = byId.get(signal.target) ?? signal;
    const hasVolume = signal.action === "close" || signal.action === "replace";
    const own = {
      ...(hasVolume && { volume: signal.volume }),
      ...(signal.action === "replace" && { type: signal.type }),
    };
    byId.set(signal.id, { ...signal, type, symbol, side, volume, ...own });
  }
  return [...byId.values()];
}

/** Brings a signal forward, and with it all that comes later. */
function* withShorterGap(cell: Cell, index: number): Generator<Cell> {
  const atMs = cell.signals[index]?.atMs ?? 0;
  const gapMs = atMs - (cell.signals[index - 1]?.atMs ?? 0);
  for (const shiftMs of rounder(gapMs).map((ms) => ms - gapMs)) {
    const signals = cell.signals.map((each, place) => (place < index ? each : { ...each, atMs: each.atMs + shiftMs }));
    const faults = cell.world.faults.map((fault) =>
      (fault.aim.atMs ?? -1) < atMs ? fault : withAim(fault, { atMs: (fault.aim.atMs ?? 0) + shiftMs }),
    );
    yield { ...withFaults(cell, faults), signals };
  }
}

function* withSimplerSignals(cell: Cell): Generator<Cell> {
  const { signals } = cell;
  if (signals.length > MAX_SIGNALS_IN_DETAIL) return;
  for (const [index, signal] of signals.entries()) {
    for (const simpler of simplerSignal(signal)) yield { ...cell, signals: inherit(signals.with(index, simpler)) };
    yield* withShorterGap(cell, index);
  }
}

/** A generated run's signals can also become plain market buys of one symbol, numbered from 1. */
function* withUsualSignals(cell: Cell): Generator<Cell> {
  const { signals, world } = cell;
  const all = (change: (signal: PlannedSignal) => PlannedSignal): Cell => ({
    ...cell,
    signals: inherit(signals.map(change)),
  });
  if (signals.some(({ symbol }) => symbol !== "EURUSD")) yield all((signal) => ({ ...signal, symbol: "EURUSD" }));
  if (signals.some(({ volume }) => volume !== 1)) yield all((signal) => ({ ...signal, volume: 1 }));
  for (const signal of signals) {
    const isPriced = ({ price, sl, tp }: PlannedSignal): boolean => (price ?? sl ?? tp) !== undefined;
    const followUps = signals.filter(({ target }) => target === signal.id);
    if (signal.target !== undefined) continue;
    if (
      signal.type !== "market" &&
      followUps.every(({ action, price }) => action !== "cancel" && action !== "replace" && !price)
    ) {
      yield all((each) => (each === signal ? compact({ ...each, type: "market", price: undefined }) : each));
    }
    if (signal.side === "sell" && ![signal, ...followUps].some(isPriced)) {
      yield all((each) => (each === signal ? { ...each, action: "buy", side: "buy" } : each));
    }
  }
  const ids = new Map<string | undefined, string>(signals.map(({ id }, index) => [id, `s${index + 1}`]));
  if (signals.some(({ id }) => ids.get(id) !== id)) {
    const renamed = signals.map((each) =>
      compact({ ...each, id: ids.get(each.id) ?? "", target: ids.get(each.target) }),
    );
    const faults = world.faults.map((fault) => withAim(fault, { signal: ids.get(fault.aim.signal) }));
    yield { ...withFaults(cell, faults), signals: renamed };
  }
}

function* inUsualSetting(cell: Cell, usual: VenueProfile): Generator<Cell> {
  const { world } = cell;
  const at = (venue: VenueProfile): Cell => ({ ...cell, world: { ...world, venue } });
  const keys = Object.keys({ ...usual, ...world.venue }) as (keyof VenueProfile)[];
  const unusual = keys.filter((key) => !isDeepStrictEqual(world.venue[key], usual[key]));
  if (unusual.length > 1) yield at(usual);
  for (const key of unusual) yield at(compact({ ...world.venue, [key]: usual[key] }));
  if (Object.keys(cell.engine).length > 0) yield { ...cell, engine: {} };
  if (!isDeepStrictEqual(world.symbols, SHIPPED_SYMBOLS))
    yield { ...cell, world: { ...world, symbols: SHIPPED_SYMBOLS } };
}

function usualDurationMs(cell: Cell): number {
  return cell.signals.length > 0 ? defaultDurationMs(lastTradeMs(cell), cell.world.faults) : cell.durationMs;
}

function* steps(cell: Cell, usualVenue: VenueProfile | undefined): Generator<Cell> {
  yield* withLessCompany(cell);
  yield* withoutSignals(cell);
  yield* withoutFaults(cell);
  if (usualVenue) yield* inUsualSetting(cell, usualVenue);
  const { faults } = cell.world;
  for (const [index, fault] of faults.entries()) {
    for (const simpler of simplerFault(fault)) {
      if (!isCrashLoop(simpler)) yield tidy(withFaults(cell, faults.with(index, simpler)));
    }
  }
  if (usualVenue) yield* withUsualSignals(cell);
  yield* withSimplerSignals(cell);
  if (cell.durationMs !== usualDurationMs(cell)) yield { ...cell, durationMs: usualDurationMs(cell) };
  if (cell.seed !== PLAIN_SEED) yield { ...cell, seed: PLAIN_SEED };
}

function fitsDuration(cell: Cell): boolean {
  const { world, durationMs } = cell;
  return lastTradeMs(cell) <= durationMs && world.faults.every(({ aim }) => (aim.atMs ?? -1) < durationMs);
}

/**
 * `usualVenue` is the venue to move towards. Left out, the cell is a user's own: its venue, market and engine settings
 * stay, and its signals keep their names and kinds.
 */
export function* simplerCells(cell: Cell, usualVenue?: VenueProfile): Generator<Cell> {
  for (const step of steps(cell, usualVenue)) {
    const simpler = withCompanyInStep(cell, step);
    if (simpler && fitsDuration(simpler)) yield simpler;
  }
}

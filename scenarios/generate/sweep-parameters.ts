/** The durations of a cell that `margin` can turn. */
import { closest } from "fastest-levenshtein";
import { KIND_BY_NAME } from "../../simulator/faults/catalogue.ts";
import type { Fault } from "../../simulator/faults/fault.ts";
import type { VenueProfile, View } from "../../simulator/world.ts";
import type { Cell } from "../cell.ts";
import { InputError } from "../input-error.ts";
import { fileKey } from "../schema/faults.ts";
import { withFaults } from "./generate.ts";

export interface SweepParameter {
  /** As `--vary` takes it, such as `stale-read.lag`. */
  readonly name: string;
  /** As it reads after "2s of", such as `positions lag`. */
  readonly label: string;
  readonly cellAt: (ms: number) => Cell;
}

function faultParameters(cell: Cell, fault: Fault, index: number): SweepParameter[] {
  const { faults } = cell.world;
  const { kind, id, aim, parameters } = fault;
  const twins = faults.filter((other) => other.kind === kind);
  const owner = id ?? (twins.length > 1 ? `${kind}-${twins.indexOf(fault) + 1}` : kind);
  const subject = parameters.view === undefined || parameters.view === "all" ? owner : parameters.view;
  const swept = (key: string, change: (ms: number) => Partial<Fault>): SweepParameter => ({
    name: `${owner}.${key}`,
    label: key === "for" ? owner : `${subject} ${key}`,
    cellAt: (ms) => withFaults(cell, faults.with(index, { ...fault, ...change(ms) })),
  });
  const description = KIND_BY_NAME.get(kind);
  const sweepable = Object.entries(description?.parameters ?? {})
    .filter(([, { type }]) => type === "duration")
    .map(([key]) => swept(fileKey(key), (ms) => ({ parameters: { ...parameters, [key]: ms } })));
  if ((aim.forMs ?? description?.defaultForMs) === undefined) return sweepable;
  // A scenario cannot state a window of no length.
  return [...sweepable, swept("for", (ms) => ({ aim: { ...aim, forMs: Math.max(1, ms) } }))];
}

function venueParameters(cell: Cell): SweepParameter[] {
  const { venue } = cell.world;
  const swept = (key: string, label: string, change: (ms: number) => Partial<VenueProfile>): SweepParameter => ({
    name: `venue.${key}`,
    label,
    cellAt: (ms) => ({ ...cell, world: { ...cell.world, venue: { ...venue, ...change(ms) } } }),
  });
  return [
    swept("latency", "latency", (ms) => ({ latency: { minMs: ms, maxMs: ms } })),
    swept("transit", "transit", (transitMs) => ({ transitMs })),
    ...(Object.keys(venue.lagMs) as View[]).map((view) =>
      swept(`lag.${view}`, `${view} lag`, (ms) => ({ lagMs: { ...venue.lagMs, [view]: ms } })),
    ),
  ];
}

/** The parameter of that name; with none given, the one lag or delay among the cell's faults. */
export function chooseParameter(cell: Cell, title: string, wanted: string | undefined): SweepParameter {
  const ofFaults = cell.world.faults.flatMap((fault, index) => faultParameters(cell, fault, index));
  const sweepable = [...ofFaults, ...venueParameters(cell)];
  const names = sweepable.map(({ name }) => name);
  const found =
    wanted === undefined
      ? ofFaults.filter(({ name }) => /\.(lag|delay)$/.test(name))
      : sweepable.filter(({ name }) => name.toLowerCase() === wanted.toLowerCase());
  if (found[0] && found.length === 1) return found[0];
  const trouble =
    wanted === undefined
      ? `has ${found.length > 1 ? "several faults" : "no fault"} with a lag or delay`
      : `has no duration "${wanted}" (the nearest is ${closest(wanted, names)})`;
  throw new InputError(`${title} ${trouble}. Give --vary one of: ${names.join(", ")}.`);
}

import { DEFAULT_START_MS } from "../../simulator/defaults.ts";
import type { Fault } from "../../simulator/faults/fault.ts";
import { hashText } from "../../simulator/random.ts";
import type { Cell } from "../cell.ts";
import { DEFAULT_SETTLE_MS, defaultDurationMs } from "../plan/timing.ts";
import type { VenueSettings } from "../schema/venue.ts";
import type { Scene } from "./aims.ts";
import { withCompany, withCompanyFaults } from "./company.ts";
import { type Dice, roll } from "./dice.ts";
import { drawFaults, type FaultRules, kindsFor } from "./faults.ts";
import { drawVenue, ENGINE_SETTINGS, MARKETS } from "./setting.ts";
import { drawSignals, splittable } from "./signals.ts";

/** Everything that decides what a search generates. Plain data. */
export interface Recipe extends FaultRules {
  readonly seed: string;
  /** The bot's capabilities, which must include `market` or `pending`. */
  readonly supports: readonly string[];
  /** Whether the bot reads a scenario's `engine` settings. */
  readonly isEngine: boolean;
  /** The user's kind of broker. */
  readonly venue?: VenueSettings;
  /** Cells, each made by `bare`, to take in turn and give other faults. */
  readonly from?: readonly Cell[];
}

const BARE = { name: "generated", scenario: "generated", axes: {}, expect: {}, expectEngine: {}, thresholds: {} };

/** A cell to be varied. What it expects was worked out for its own faults, so only the checks are left to judge. */
export function bare(cell: Cell, seed: string): Cell {
  const { description: _description, pack: _pack, source: _source, ...kept } = cell;
  return { ...kept, ...BARE, seed: cell.seed ?? seed };
}

export function withFaults(cell: Cell, faults: readonly Fault[]): Cell {
  return { ...cell, world: { ...cell.world, faults } };
}

/** Gives the cell of each run, numbered from 1. It depends on the recipe and the number alone. */
export function generator(recipe: Recipe): (run: number) => Cell {
  const kinds = kindsFor(recipe);
  const faultsFor = (dice: Dice, scene: Scene): Fault[] => drawFaults(dice, scene, kinds, recipe.dishonest);

  function vary(dice: Dice, base: Cell, seed: string): Cell {
    const { signals, engine, world, durationMs } = base;
    const faults = faultsFor(dice, { signals, engine, venue: world.venue, untilMs: Math.max(1, durationMs) });
    // A bot that decides for itself may trade on no other prices than those on which it was found to.
    const varied = { ...withFaults(base, faults), seed: base.dozeMs === undefined ? seed : base.seed, tolerate: [] };
    const hasCopies = base.copies !== undefined || world.faults.some(({ kind }) => kind === "deploy");
    return withCompanyFaults(dice, varied, { unreachableFaults: recipe.unreachableFaults, survivesCopies: hasCopies });
  }

  function invent(dice: Dice, seed: string): Cell {
    const venue = drawVenue(dice, recipe.venue);
    const engine = recipe.isEngine ? dice.draw(ENGINE_SETTINGS) : {};
    const drawn = drawSignals(dice, recipe.supports);
    const faults = faultsFor(dice, { signals: drawn, engine, venue, untilMs: Number.POSITIVE_INFINITY });
    const signals = faults.some(({ kind }) => kind === "partial-fill") ? drawn.map(splittable) : drawn;
    const world = { startMs: DEFAULT_START_MS, venue, symbols: dice.draw(MARKETS), faults };
    const durationMs = defaultDurationMs(signals.at(-1)?.atMs ?? 0, faults);
    const alone = { seed, world, signals, durationMs, settleMs: DEFAULT_SETTLE_MS, engine, tolerate: [], ...BARE };
    return withCompany(dice, alone, { unreachableFaults: recipe.unreachableFaults, survivesCopies: recipe.isEngine });
  }

  return (run) => {
    const hash = hashText(`${recipe.seed}/${run}`);
    const base = recipe.from?.[(run - 1) % recipe.from.length];
    return roll(hash, (dice) => (base ? vary(dice, base, String(hash)) : invent(dice, String(hash))));
  };
}

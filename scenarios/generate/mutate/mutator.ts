/** Makes a new cell from one that showed something, by changing its run from a given moment on. */
import { FAULT_KINDS } from "../../../simulator/faults/catalogue.ts";
import type { Fault, FaultDescription } from "../../../simulator/faults/fault.ts";
import type { VenueProfile } from "../../../simulator/world.ts";
import type { Cell } from "../../cell.ts";
import { defaultDurationMs, lastTradeMs } from "../../plan/timing.ts";
import { compact } from "../../schema/shapes.ts";
import { drawOutside, withCompanyInStep } from "../company.ts";
import type { Dice } from "../dice.ts";
import { allows } from "../faults.ts";
import type { Recipe } from "../generate.ts";
import { drawVenue, ENGINE_SETTINGS } from "../setting.ts";
import { FaultAdder } from "./add-faults.ts";
import { CellDraft } from "./draft.ts";
import { addSignal, letSplit, portable, spliceIn } from "./signals.ts";
import type { Moment, Parent } from "./trail.ts";
import { isSpare, trim } from "./trim.ts";

type Mutation = (draft: CellDraft, other: () => Cell) => boolean;

const STEPS = [1, 2, 2, 3, 3, 4];
const MOST_TRIES = 20;
const MOST_FAULTS = 10;
const LOOK_ALIKE_ODDS = 80;
const NO_TRAIL = { faults: [], requests: [], reads: [], namesSignals: false };
const START: Moment = { atMs: 0, requests: 0 };

/** Those that decide what a bot may do about a doubt come up most. */
const VENUE_KEYS: readonly (readonly (keyof VenueProfile)[])[] = [
  ["account"],
  ["account"],
  ["idempotency", "keyTtlMs"],
  ["idempotency", "keyTtlMs"],
  ["settleWithinMs"],
  ["settleWithinMs"],
  ["execution"],
  ["latency"],
  ["lagMs", "transitMs"],
  ["rateLimit"],
];

/** Few bots are meant to survive a second copy. */
export function kindsToAdd(recipe: Recipe): FaultDescription[] {
  return FAULT_KINDS.filter(({ kind }) => allows(recipe, kind) && (kind !== "deploy" || recipe.isEngine));
}

export class Mutator {
  private readonly adder: FaultAdder;
  /** Each as many times as it is likely. */
  private readonly mutations: readonly Mutation[];

  constructor(
    private readonly dice: Dice,
    private readonly recipe: Recipe,
  ) {
    const adder = new FaultAdder(dice, kindsToAdd(recipe), recipe.dishonest);
    const ofFaults: [number, Mutation][] = [
      [32, (draft) => adder.onNextAttempt(draft)],
      [6, (draft) => adder.onLastAttempt(draft)],
      [6, (draft) => adder.onNeighbour(draft)],
      [13, (draft) => adder.crash(draft)],
      [15, (draft) => adder.onReads(draft)],
      [8, (draft) => adder.meanwhile(draft)],
      [5, (draft) => adder.retune(draft)],
    ];
    const ofOwnScenario: [number, Mutation][] = [[4, (draft, other) => this.spliceFaults(draft, other())]];
    const ofInvented: [number, Mutation][] = [
      [12, (draft) => addSignal(dice, draft, recipe.supports)],
      [2, (draft, other) => spliceIn(dice, draft, other())],
      [3, (draft) => this.addTrader(draft)],
      [6, (draft) => this.changeVenue(draft)],
      [recipe.isEngine ? 2 : 0, (draft) => this.changeEngine(draft)],
    ];
    this.adder = adder;
    this.mutations = [...ofFaults, ...(recipe.from ? ofOwnScenario : ofInvented)].flatMap(([weight, mutation]) =>
      Array<Mutation>(weight).fill(mutation),
    );
  }

  /** Call after each run, with the faults of it that fired. */
  learn({ world }: Cell, fired: readonly Fault[]): void {
    this.adder.learn(world.faults, fired);
  }

  /** A generated cell, with a slow answer if none of its own faults is sure to fire. A refusal would keep the bot from them. */
  sureToFire(cell: Cell): Cell {
    const draft = this.draftOf({ cell, trail: NO_TRAIL }, START);
    this.adder.ensureFiring(draft, ["slow-response"]);
    return draft.faults === cell.world.faults ? cell : this.finish(cell, draft);
  }

  /** `other` gives a second cell to splice with. Keys that no mutation knows of stay as they are. */
  mutate(parent: Parent, moment: Moment, other: () => Cell): Cell {
    const { dice } = this;
    const draft = this.draftOf(parent, moment);
    trim(dice, draft, moment, this.recipe.from !== undefined);
    for (let left = dice.pick(STEPS), tries = 0; left > 0 && tries < MOST_TRIES; tries++) {
      if (dice.pick(this.mutations)(draft, other)) left--;
    }
    while (draft.faults.length > MOST_FAULTS) {
      const spare = draft.faults.filter(isSpare);
      if (spare.length === 0) break;
      draft.faults = draft.faults.toSpliced(draft.faults.indexOf(dice.pick(spare)), 1);
    }
    this.adder.ensureFiring(draft);
    return this.finish(parent.cell, draft);
  }

  private draftOf(parent: Parent, moment: Moment): CellDraft {
    return new CellDraft(parent, moment, this.recipe.from ? Math.max(1, parent.cell.durationMs) : Infinity);
  }

  private finish(cell: Cell, draft: CellDraft): Cell {
    if (this.recipe.from) return { ...cell, world: { ...cell.world, faults: draft.faults } };
    letSplit(draft);
    const { faults, signals, outside, venue, engine } = draft;
    const mutant = { ...cell, world: compact({ ...cell.world, venue, outside, faults }), signals, engine };
    const durationMs = defaultDurationMs(lastTradeMs(mutant), faults);
    return withCompanyInStep(cell, { ...mutant, durationMs }) ?? cell;
  }

  /** In the user's own scenario the signals are the same in both, and so are the times and the aims. */
  private spliceFaults(draft: CellDraft, other: Cell): boolean {
    const isNew = (fault: Fault): boolean =>
      portable(fault) && !draft.faults.includes(fault) && (fault.aim.atMs ?? 0) < draft.untilMs;
    const faults = other.signals === draft.signals ? other.world.faults.filter(isNew) : [];
    if (faults.length === 0) return false;
    draft.faults = [...draft.faults, ...this.dice.swarm(faults)];
    this.adder.keepPromises(draft);
    return true;
  }

  private addTrader(draft: CellDraft): boolean {
    if (draft.outside) return false;
    draft.outside = drawOutside(this.dice, draft.signals, undefined, LOOK_ALIKE_ODDS);
    return true;
  }

  private changeVenue(draft: CellDraft): boolean {
    const drawn = drawVenue(this.dice, this.recipe.venue);
    const keys = this.dice.pick(VENUE_KEYS);
    if (keys.every((key) => drawn[key] === draft.venue[key])) return false;
    draft.venue = compact({ ...draft.venue, ...Object.fromEntries(keys.map((key) => [key, drawn[key]])) });
    this.adder.keepPromises(draft);
    draft.isGuessing = true;
    return true;
  }

  private changeEngine(draft: CellDraft): boolean {
    const drawn = this.dice.draw(ENGINE_SETTINGS);
    if (Object.keys(drawn).length === 0) return false;
    draft.engine = { ...draft.engine, ...drawn };
    draft.isGuessing = true;
    return true;
  }
}

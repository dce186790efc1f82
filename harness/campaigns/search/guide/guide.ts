/** Chooses the runs of one batch. It keeps the smallest cell that showed each behaviour, and goes on from the rare ones. */
import type { Cell } from "../../../../scenarios/cell.ts";
import { type Dice, roll } from "../../../../scenarios/generate/dice.ts";
import { generator, type Recipe } from "../../../../scenarios/generate/generate.ts";
import { Mutator } from "../../../../scenarios/generate/mutate/mutator.ts";
import type { Moment, Parent } from "../../../../scenarios/generate/mutate/trail.ts";
import { keepingFaults } from "../../../../scenarios/generate/simpler.ts";
import { hashText } from "../../../../simulator/random.ts";
import { firedIn, type Played } from "../play.ts";
import { type Sort, watchBehaviour } from "./behaviour.ts";
import { bestSamples, type Lesson, type Sample } from "./learnt.ts";
import { trailOf } from "./trail.ts";
import { type Origin, variantOf } from "./variant.ts";

/** What a batch begins with. Plain data. */
export interface Guidance {
  readonly recipe: Recipe;
  /** Scenarios from a corpus, which are run first. */
  readonly inherited: readonly Origin[];
  /** The behaviours that earlier searches saw. */
  readonly known: Int32Array;
}

export interface Choice {
  readonly cell: Cell;
  readonly origin: Origin;
  readonly variant: string;
}

interface Kept extends Parent {
  readonly origin: Origin;
  readonly size: number;
}

interface Behaviour {
  kept: Kept;
  moment: Moment;
  /** The runs that showed it, and more for each time that it was gone on from. */
  wear: number;
  lastRun: number;
}

/** A batch begins with fresh cells, which find the shallow mistakes. It never stops drawing some, for what no mutation changes. */
const FRESH = { first: 16, firstPercent: 60, runsToAPercent: 10, leastPercent: 10 };
/** How often each sort of behaviour is gone on from. Mutations add a trouble or two, so most hold only one or two. */
const ODDS: Readonly<Record<Sort, number>> = {
  "after-fate": 5,
  "after-fates": 7,
  none: 1,
  one: 2,
  two: 3,
  three: 1,
  code: 3,
};
const SORTS = Object.entries(ODDS).flatMap(([sort, odds]) => Array<Sort>(odds).fill(sort as Sort));
/** Of so many, the one is taken that is least worn and cheapest to run. */
const RIVALS = 3;
const WEAR = { chosen: 2, known: 4 };
/** A cell's size is its faults, signals, outside trades and copies, and one more for each so many events that its run costs. */
const EVENTS_TO_A_SIZE = 64;
const MOST_TRIES = 10;

export class Guide {
  private readonly dice: Dice;
  private readonly mutator: Mutator;
  private readonly generate: (run: number) => Cell;
  private readonly inherited: Origin[];
  private readonly known: ReadonlySet<number>;
  private readonly salt: number;
  private readonly behaviours = new Map<number, Behaviour>();
  private readonly bySort = new Map(SORTS.map((sort) => [sort, [] as Behaviour[]]));
  private readonly tried = new Set<number>();
  private firstRuns: number[] = [];
  private samples = new Map<number, Sample>();

  constructor({ recipe, inherited, known }: Guidance, firstRun: number) {
    this.dice = roll(hashText(`${recipe.seed}/guide/${firstRun}`), (dice) => dice);
    this.mutator = new Mutator(this.dice, recipe);
    this.generate = generator(recipe);
    this.inherited = inherited.toReversed();
    this.known = new Set(known);
    this.salt = hashText(recipe.seed);
  }

  /** No cell is given twice. */
  choose(run: number): Choice {
    const { dice, mutator } = this;
    const inherited = this.inherited.pop();
    if (inherited) return this.choiceOf(inherited.cell, inherited);
    const percent = Math.max(FRESH.leastPercent, FRESH.firstPercent - this.tried.size / FRESH.runsToAPercent);
    const isFresh = this.tried.size < FRESH.first || dice.percent(percent);
    for (let tries = 0; !isFresh && this.behaviours.size > 0 && tries < MOST_TRIES; tries++) {
      const behaviour = this.rare();
      behaviour.wear += WEAR.chosen;
      const { kept, moment } = behaviour;
      const before = this.tried.size;
      const mutant = mutator.mutate(kept, moment, () => this.rare().kept.cell);
      const choice = this.choiceOf(mutant, kept.origin);
      if (this.tried.size > before) return choice;
    }
    const cell = this.generate(run);
    return this.choiceOf(mutator.sureToFire(cell), { id: run, cell });
  }

  /** A failure is not gone on from: its mutants would fail in the same way, and crowd out all else. */
  learn(run: number, { cell, origin }: Choice, played: Played): void {
    const { ledger } = played.judgement;
    const fired = firedIn(cell, ledger);
    this.mutator.learn(cell, fired);
    if (played.verdict !== "pass") return;
    const company = (cell.world.outside?.length ?? 0) + (cell.copies ?? 1);
    const size = fired.length + cell.signals.length + company + Math.floor(ledger.history.length / EVENTS_TO_A_SIZE);
    const pruned = keepingFaults(cell, fired);
    if (!pruned) return;
    let kept: Kept | undefined;
    let variant: string | undefined;
    const keep = (): Kept => {
      kept ??= { cell: pruned, trail: trailOf(ledger), origin, size };
      return kept;
    };
    watchBehaviour(ledger, played.run.marks ?? [], (id, sort, moment) => {
      const seen = this.behaviours.get(id);
      if (seen?.lastRun === run) return;
      if (!seen || size < seen.kept.size) {
        variant ??= variantOf(pruned, origin);
        this.samples.set(id, { id, rank: this.rankOf(id, sort), size, run, scenario: variant });
      }
      if (seen) {
        seen.wear++;
        seen.lastRun = run;
        // Among equals the newest is kept, so that its venue and its parameters keep changing.
        if (size <= seen.kept.size) {
          seen.kept = keep();
          seen.moment = moment;
        }
        return;
      }
      const behaviour = { kept: keep(), moment, wear: this.known.has(id) ? WEAR.known : 0, lastRun: run };
      this.behaviours.set(id, behaviour);
      this.bySort.get(sort)?.push(behaviour);
      // The longer ones are so many that they would never stop turning up, and would fill the memory.
      if (sort !== "three" && (sort !== "two" || moment.beside === undefined)) this.firstRuns.push(id, run);
    });
  }

  /** So that the next search meets this failure again, if it is not mended by then. */
  keepFailure(group: string, run: number, scenario: string): void {
    const id = -1 - (hashText(group) >>> 2);
    if (!this.samples.has(id)) this.samples.set(id, { id, rank: -1, size: 0, run, scenario });
  }

  /** What has been learnt since this was last called. */
  lesson(): Lesson {
    const lesson = { firstRuns: this.firstRuns, samples: bestSamples([...this.samples.values()]) };
    this.firstRuns = [];
    this.samples = new Map();
    return lesson;
  }

  /** A corpus favours the sorts that are few, and holds an even sample of the rest. */
  private rankOf(id: number, sort: Sort): number {
    return (Math.imul(id ^ this.salt, 0x9e3779b1) >>> (sort === "code" || sort.startsWith("after") ? 6 : 2)) + 1;
  }

  private choiceOf(cell: Cell, origin: Origin): Choice {
    const variant = variantOf(cell, origin);
    this.tried.add(hashText(variant) | 0);
    return { cell, origin, variant };
  }

  private rare(): Behaviour {
    const { dice } = this;
    let among: Behaviour[] = [];
    while (among.length === 0) among = this.bySort.get(dice.pick(SORTS)) ?? [];
    let rarest = dice.pick(among);
    for (let rivals = 1; rivals < RIVALS; rivals++) {
      const rival = dice.pick(among);
      if (rival.wear + rival.kept.size < rarest.wear + rarest.kept.size) rarest = rival;
    }
    return rarest;
  }
}

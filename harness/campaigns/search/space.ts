import type { Cell } from "../../../scenarios/cell.ts";
import { generator, type Recipe } from "../../../scenarios/generate/generate.ts";
import { kindsToAdd } from "../../../scenarios/generate/mutate/mutator.ts";
import type { Batch } from "./batch.ts";
import type { BatchSizes, Span } from "./batches.ts";
import { entryOf, type OpenedCorpus } from "./corpus.ts";
import { cellOfVariant } from "./guide/variant.ts";

/** The runs of a search, numbered from 1. */
export interface Space {
  /** Infinity for a search that ends by the clock. */
  readonly runs: number;
  readonly sizes: BatchSizes;
  /** The kinds of fault that they can hold. */
  readonly kinds: readonly string[];
  sourceOf(span: Span): Batch["source"];
  /** With no `variant` to say what a guide chose, the cell that the run would have if it were drawn afresh. */
  cellOf(run: number, variant?: string): Cell;
  /** For a guided search: a variant as a corpus holds it. */
  entryOf?(variant: string): string;
}

const RUNS_FOR_EACH_INHERITED = 8;

/** How many scenarios of its corpus a search runs, by the end of the batch that ends with this run. */
export function inheritedBy(run: number): number {
  return Math.ceil(run / RUNS_FOR_EACH_INHERITED);
}

export function guidedSpace(
  recipe: Recipe,
  { runs, sizes, corpus }: Pick<Space, "runs" | "sizes"> & { readonly corpus?: OpenedCorpus },
): Space {
  const generate = generator(recipe);
  const inherited = (corpus?.cells ?? []).map((cell, place) => ({ id: -1 - place, cell }));
  const known = Int32Array.from(corpus?.behaviours ?? []);
  const originCell = (id: number): Cell => (id < 0 ? (inherited[-1 - id]?.cell as Cell) : generate(id));
  return {
    runs,
    sizes,
    kinds: kindsToAdd(recipe).map(({ kind }) => kind),
    sourceOf({ first, length }) {
      const from = inheritedBy(first - 1);
      const count = Math.min(inheritedBy(first - 1 + length) - from, inherited.length);
      // Once all have had their turn they come round again, so that each batch has some to go on from.
      const own = Array.from({ length: count }, (_, place) => inherited[(from + place) % inherited.length] ?? []);
      return { recipe, inherited: own.flat(), known };
    },
    cellOf: (run, variant) => (variant === undefined ? generate(run) : cellOfVariant(variant, originCell)),
    entryOf(variant) {
      const cell = cellOfVariant(variant, originCell);
      const base = recipe.from?.find(
        ({ signals, world }) => signals === cell.signals && world.venue === cell.world.venue,
      );
      return entryOf(cell, base);
    },
  };
}

/** How the runs of a search are cut into batches. It rests on the driver alone, so that run N is the same in any search. */

export interface BatchSizes {
  /** The first batches are this short, so that a short search too is shared among workers and shards. */
  readonly short: number;
  readonly long: number;
  /** How many times the length doubles, so that a long search goes deep and its memory stays level. */
  readonly doublings: number;
}

export interface Span {
  readonly first: number;
  readonly count: number;
  /** What `count` would be if the search did not end in it. */
  readonly length: number;
}

const SHORT_BATCHES = 20;
const BATCHES_TO_DOUBLE = 8;

export function* spansOf({ short, long, doublings }: BatchSizes, runs: number): Generator<Span> {
  for (let place = -SHORT_BATCHES, first = 1; first <= runs; place++) {
    const length = place < 0 ? short : long * 2 ** Math.min(doublings, Math.floor(place / BATCHES_TO_DOUBLE));
    yield { first, count: Math.min(length, runs - first + 1), length };
    first += length;
  }
}

import fc from "fast-check";

export type Draft<T> = { -readonly [Key in keyof T]: T[Key] };

/** The choices of one run. Later ones depend on earlier ones, as a fault's aim does on the signals. */
export class Dice {
  constructor(private readonly random: fc.Random) {}

  draw<T>(arbitrary: fc.Arbitrary<T>): T {
    return arbitrary.generate(this.random, undefined).value;
  }

  /** Both ends inclusive. */
  between(min: number, max: number): number {
    return this.random.nextInt(min, max);
  }

  percent(chance: number): boolean {
    return this.between(0, 99) < chance;
  }

  /** `items` must not be empty. */
  pick<T>(items: readonly T[]): T {
    return items[this.between(0, items.length - 1)] as T;
  }

  /** Swarm testing: each item is switched off for the whole run at even odds, so that the rest meet more often. */
  swarm<T>(items: readonly T[]): readonly T[] {
    const kept = items.filter(() => this.random.nextBoolean());
    return kept.length > 0 ? kept : items;
  }
}

/** `chain` would build new arbitraries for every run, which costs more than the run. Shrinking works on the cell. */
class Rolled<T> extends fc.Arbitrary<T> {
  constructor(private readonly build: (dice: Dice) => T) {
    super();
  }

  generate(random: fc.Random): fc.Value<T> {
    return new fc.Value(this.build(new Dice(random)), undefined);
  }

  canShrinkWithoutContext(_: unknown): _ is T {
    return false;
  }

  shrink(): fc.Stream<fc.Value<T>> {
    return fc.Stream.nil();
  }
}

export function roll<T>(seed: number, build: (dice: Dice) => T): T {
  return fc.sample(new Rolled(build), { seed, numRuns: 1, unbiased: true })[0] as T;
}

/** One of the values `percent` times in a hundred, and otherwise the usual one. */
export function sometimes<Usual, T>(usual: Usual, percent: number, values: readonly T[]): fc.Arbitrary<Usual | T> {
  return fc.oneof(
    { weight: 100 - percent, arbitrary: fc.constant(usual) },
    { weight: percent, arbitrary: fc.constantFrom(...values) },
  );
}

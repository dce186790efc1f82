import type { Line, Sheet } from "./sheet.ts";

interface Trail {
  /** 1 while the stop trails below the price, and -1 while it trails above. */
  readonly side: 1 | -1;
  readonly stop: number;
  /** The best price since the last reversal. */
  readonly extreme: number;
  readonly acceleration: number;
}

export function parabolicSar(sheet: Sheet, step: number, maximum: number): Line {
  const { high, low } = sheet;
  const trails = sheet.stateColumn<Trail>((index, last) => {
    if (!last) return { side: -1, stop: high(index), extreme: low(index), acceleration: step };
    const { side } = last;
    const [favourable, adverse] = side === 1 ? [high, low] : [low, high];
    const beyond = (a: number, b: number) => side * (a - b) > 0;

    // The stop closes in on the extreme, but never enters the range of the last two bars.
    let stop = last.stop + last.acceleration * (last.extreme - last.stop);
    for (const price of [adverse(index - 1), adverse(index - 2)]) if (beyond(stop, price)) stop = price;

    if (beyond(stop, adverse(index))) {
      return { side: side === 1 ? -1 : 1, stop: last.extreme, extreme: adverse(index), acceleration: step };
    }
    if (!beyond(favourable(index), last.extreme)) return { ...last, stop };
    return { side, stop, extreme: favourable(index), acceleration: Math.min(last.acceleration + step, maximum) };
  });
  return (index) => trails(index)?.stop ?? Number.NaN;
}

function significantDigits(amount: number): number {
  return String(amount).replace(/0+$/, "").length;
}

/**
 * Whole numbers that read better than `amount`, best first: smaller ones of the series 0, 1, 2, 5, 10, then its
 * neighbours with fewer digits. Each has fewer significant digits, or as few and is smaller, so shrinking ends.
 */
export function rounder(amount: number, least = 0): number[] {
  const size = Math.abs(amount);
  const found = new Set([0]);
  for (let power = size > 100 ? 100 : 1; power < size; power *= 10) {
    for (const step of [1, 2, 5]) if (step * power < size) found.add(step * power);
  }
  for (let digits = 1; digits < significantDigits(size); digits++) {
    const unit = 10 ** (String(size).length - digits);
    found.add(Math.floor(size / unit) * unit).add(Math.ceil(size / unit) * unit);
  }
  return [...found].filter((each) => each >= least && each !== size).map((each) => (amount < 0 ? 0 - each : each));
}

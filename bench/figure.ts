export interface Figure {
  readonly name: string;
  readonly value: number;
  readonly unit: string;
  readonly goal?: { readonly min: number } | { readonly max: number };
}

function amount(value: number, unit: string): string {
  return `${value.toLocaleString("en", { maximumSignificantDigits: 3 })}${/^[×%]/.test(unit) ? "" : " "}${unit}`;
}

/** A row of a Markdown table: the figure, its value, and whether it meets its goal. */
export function figureRow({ name, value, unit, goal }: Figure): string {
  if (!goal) return `| ${name} | ${amount(value, unit)} | |`;
  const [bound, met] =
    "min" in goal
      ? [`at least ${amount(goal.min, unit)}`, value >= goal.min]
      : [`at most ${amount(goal.max, unit)}`, value <= goal.max];
  return `| ${name} | ${amount(value, unit)} | ${bound}: ${met ? "met" : "**missed**"} |`;
}

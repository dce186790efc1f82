import type { Complain } from "../files/mistake.ts";
import { isPlainMap } from "../files/yaml-tree.ts";
import { LIMITS } from "../limits.ts";
import { type Field, under, unread } from "../schema/field.ts";
import { list, present } from "../schema/shapes.ts";
import { type Axis, type Choice, checkPiece, readAxes, readSelector, type Selector } from "./axes.ts";
import { childOf, keyIn, type Layer } from "./layers.ts";

export interface Combination {
  readonly axes: Readonly<Record<string, string>>;
  readonly layers: readonly Layer[];
}

function readList<Item>(scenario: unknown, key: string, complain: Complain, read: Field<Item>["read"]) {
  return list({ ...unread({}), read }).read(childOf(scenario, key) ?? [], under(complain, key)) ?? [];
}

function readCase(written: unknown, axes: readonly Axis[], complain: Complain) {
  const key = isPlainMap(written) ? keyIn(written, "when") : undefined;
  if (!isPlainMap(written) || key === undefined) {
    return void complain([], 'A case needs "when", as in { when: { flow: market }, expect: { orders: 1 } }.');
  }
  const { [key]: when, ...piece } = written;
  const selector = readSelector(when, axes, under(complain, "when"));
  return checkPiece(piece, complain) ? { selector, piece } : undefined;
}

function matches(selector: Selector, choices: readonly Choice[]): boolean {
  return selector.every((accepted) => accepted.some((choice) => choices.includes(choice)));
}

/** Every combination of the matrix that is not excluded. The last axis changes fastest. */
export function expandMatrix(scenario: unknown, complain: Complain): Combination[] {
  const base: Layer = { target: [], value: scenario, origin: [] };
  const allAxes = readAxes(childOf(scenario, "matrix") ?? {}, under(complain, "matrix"));
  const excluded = readList(scenario, "exclude", complain, (item, here) => readSelector(item, allAxes, here));
  const cases = readList(scenario, "cases", complain, (item, here) => readCase(item, allAxes, here));
  const axes = allAxes.filter(({ choices }) => choices.length > 0);

  const size = axes.reduce((product, { choices }) => product * choices.length, 1);
  if (size > LIMITS.cells) {
    const cells = Number.isSafeInteger(size) ? size : "countless";
    complain(
      ["matrix"],
      `The matrix makes ${cells} cells, and the limit is ${LIMITS.cells}. Split the scenario.`,
      true,
    );
    return [];
  }
  const all = axes.reduce<Choice[][]>(
    (rows, axis) => rows.flatMap((row) => axis.choices.map((one) => [...row, one])),
    [[]],
  );
  for (const [index, selector] of excluded.entries()) {
    if (selector && !all.some((row) => matches(selector, row))) complain(["exclude", index], "This matches no cell.");
  }
  const rows = all.filter((row) => !present(excluded).some((selector) => matches(selector, row)));
  if (rows.length === 0) complain(["exclude"], "This leaves no cell to run. Exclude less.", true);

  const caseLayers = cases.flatMap((read, index) => {
    const { selector, piece } = read ?? {};
    if (!selector) return [];
    if (rows.length > 0 && !rows.some((row) => matches(selector, row))) {
      complain(["cases", index, "when"], "This matches no cell that is left after the exclusions.");
    }
    return [{ selector, layer: { target: [], value: piece, origin: ["cases", index] } }];
  });

  return rows.map((row) => ({
    axes: Object.fromEntries(axes.map(({ name }, index) => [name, row[index]?.label ?? ""])),
    layers: [
      base,
      // Paths go on after named variants, so that `faults.0.delay` reaches a fault that a variant brings.
      ...row.map(({ layer }) => layer).sort((a, b) => Math.sign(a.target.length) - Math.sign(b.target.length)),
      ...caseLayers.filter(({ selector }) => matches(selector, row)).map(({ layer }) => layer),
    ],
  }));
}

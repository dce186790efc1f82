import type { InputDescription } from "../../compiler/compile.ts";
import type { Instance } from "../instance.ts";
import { Machine, type Workspace } from "../machine.ts";
import type { Program } from "../program.ts";
import type { BarSeries } from "../state/bar-series.ts";
import type { ChartChoice } from "../surroundings.ts";
import { MqlArray } from "../values/array.ts";
import { convertScalar, type Scalar, type ScalarName } from "../values/scalars.ts";
import { CriticalError, Unsupported } from "../values/stops.ts";
import { shifted } from "./averages.ts";
import { appliedPrice, type Indicator } from "./handles.ts";
import { type Line, lineOf } from "./sheet.ts";

/** The other form of `OnCalculate` takes ten. */
const ONE_PRICE_PARAMETERS = 4;

function view(kind: ScalarName, items: number[]): MqlArray<number> {
  return new MqlArray({ kind: "array", element: { kind }, dimensions: [0] }, items);
}

/** An indicator whose source we have. `OnCalculate` runs when its values are asked for, at most once in an instant. */
export class CustomIndicator implements Indicator {
  readonly warmUp = 1000;
  private readonly machine: Machine;
  private readonly instance: Instance;
  private readonly priceItems: number[] = [];
  private readonly price: Line;
  private readonly arrays: readonly MqlArray<number>[];
  private calculated = 0;
  private calculatedAt = -1;
  private generation = -1;

  constructor(
    private readonly program: Program,
    workspace: Workspace,
    chart: ChartChoice,
    readonly bars: BarSeries,
    given: readonly Scalar[],
  ) {
    const { inputs, rest } = matchInputs(program.compiled.inputs, given);
    this.machine = new Machine(program, workspace, chart, inputs);
    this.instance = program.acquire();
    const source = workspace.handles.find(Number(rest[0]));
    const ofSource: Line = (index) => source?.buffersThrough(bars.length - 1)[0]?.(index) || 0;
    this.price = source ? ofSource : appliedPrice(bars, Number(rest[0]));
    this.arrays = [
      view("datetime", bars.time),
      ...[bars.open, bars.high, bars.low, bars.close].map((prices) => view("double", prices)),
      ...[bars.tickVolume, bars.realVolume].map((volumes) => view("long", volumes)),
      view("int", bars.spread),
    ];
  }

  /** Says whether `OnInit` succeeded. */
  start(): boolean {
    return this.guarded(() => {
      this.instance.load(this.machine);
      return !this.instance.handlers.OnInit?.();
    });
  }

  /** MetaTrader would stop the indicator and not its EA. And here it may only lack bars, as it is given few at first. */
  private guarded<Result>(call: () => Result): Result {
    try {
      return call();
    } catch (error) {
      if (!(error instanceof CriticalError)) throw error;
      const [line] = this.program.trace(error);
      throw new Unsupported(`the custom indicator "${this.program.name}", which stopped (${line}: ${error.message})`);
    }
  }

  buffersThrough(): readonly Line[] {
    const { machine, bars } = this;
    if (this.calculatedAt !== machine.thread.instant || this.generation !== bars.generation) this.calculate();
    return machine.buffers.map((buffer, index) => shifted(lineOf(buffer.items), machine.plotShifts[index] ?? 0));
  }

  private calculate(): void {
    const { machine, bars } = this;
    const isFresh = this.generation !== bars.generation;
    const previous = isFresh ? 0 : this.calculated;
    this.generation = bars.generation;
    this.calculatedAt = machine.thread.instant;
    for (const buffer of machine.buffers) {
      if (isFresh) buffer?.resize(0);
      buffer?.resize(bars.length);
    }
    const { OnCalculate } = this.instance.handlers;
    this.calculated = Number(this.guarded(() => OnCalculate?.(bars.length, previous, ...this.prices(isFresh))));
  }

  private prices(isFresh: boolean): unknown[] {
    if (this.program.compiled.handlers.get("OnCalculate") !== ONE_PRICE_PARAMETERS) {
      for (const array of this.arrays) array.isSeries = false;
      return [...this.arrays];
    }
    const first = isFresh ? 0 : Math.max(0, this.priceItems.length - 1);
    for (let index = first; index < this.bars.length; index++) this.priceItems[index] = this.price(index);
    return [0, view("double", this.priceItems)];
  }

  close(): void {
    this.program.release(this.instance);
  }
}

/** `iCustom` gives inputs by their order. An `input group` takes a place too, so text for a number is skipped. */
function matchInputs(descriptions: readonly InputDescription[], given: readonly Scalar[]) {
  const rest = [...given];
  const inputs = new Map<string, Scalar>();
  for (const { name, type } of descriptions) {
    while (type !== "string" && typeof rest[0] === "string") rest.shift();
    const value = rest.shift();
    if (value === undefined) break;
    inputs.set(name, convertScalar(value, typeOf(value), type));
  }
  return { inputs, rest };
}

function typeOf(value: Scalar): ScalarName {
  if (typeof value === "boolean") return "bool";
  if (typeof value === "string" || value === null) return "string";
  return typeof value === "number" && !Number.isInteger(value) ? "double" : "long";
}

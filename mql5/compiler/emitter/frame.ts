import type { Expression } from "../checker/tree.ts";
import type { Output } from "./output.ts";

interface Region {
  readonly kind: "block" | "loop" | "switch";
  /** Statements that destroy its objects, in the order in which the objects were made. */
  readonly cleanups: string[];
}

/**
 * The state of one function while it is written: its scratch variables, and the objects that are alive.
 * Destructors are written out at each way out of a block. A `finally` would run them in a crash too.
 */
export class Frame {
  private scratchCount = 0;
  private readonly regions: Region[] = [];
  /** The code that reads the target of each `+=` that is being written. */
  readonly currents: string[] = [];

  constructor(
    readonly output: Output,
    private readonly emitExpression: (expression: Expression, frame: Frame) => string,
  ) {}

  emit(expression: Expression): string {
    return this.emitExpression(expression, this);
  }

  scratch(): string {
    return `scratch${this.scratchCount++}`;
  }

  scratchDeclaration(): string[] {
    const names = Array.from({ length: this.scratchCount }, (_, index) => `scratch${index}`);
    return names.length > 0 ? [`var ${names.join(", ")};`] : [];
  }

  /** Writes a region, followed by the cleanups that were added while it was written. */
  region(kind: Region["kind"], write: () => string[]): string[] {
    const region: Region = { kind, cleanups: [] };
    this.regions.push(region);
    const lines = write();
    this.regions.pop();
    return [...lines, ...region.cleanups.toReversed()];
  }

  addCleanup(statement: string): void {
    this.regions.at(-1)?.cleanups.push(statement);
  }

  /** The cleanups of every region inside the nearest one of these kinds; with no kinds, of the whole function. */
  cleanupsUpTo(...kinds: Region["kind"][]): string[] {
    const left = this.regions.slice(this.regions.findLastIndex((region) => kinds.includes(region.kind)) + 1);
    return left.flatMap((region) => region.cleanups).reverse();
  }
}

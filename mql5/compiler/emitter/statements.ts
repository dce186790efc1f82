import type { Variable } from "../checker/symbols.ts";
import type { Statement, StatementOf } from "../checker/tree.ts";
import type { Frame } from "./frame.ts";
import type { Output } from "./output.ts";
import { emitBlankVariable, needsDestroying } from "./values.ts";

/** A long body seldom runs all its lines. */
const MOST_FUEL_AT_ONCE = 50;

/** Stands in every loop and function, so that the host knows how hard a program works, and if it never returns. */
export function burnFuel(body: readonly string[]): string {
  return `if ((fuel -= ${Math.min(body.length + 1, MOST_FUEL_AT_ONCE)}) < 0) fuel = host.refuel();`;
}

/** The flag that says a static local has been set up. */
export function readyFlag(variable: Variable, output: Output): string {
  return `${output.name(variable)}_ready`;
}

export function emitStatements(statements: readonly Statement[], frame: Frame): string[] {
  return frame.region("block", () => statements.flatMap((statement) => emitInBlock(statement, frame)));
}

/** A variable lives to the end of its block, and a temporary object to the end of its statement. */
function emitInBlock(node: Statement, frame: Frame): string[] {
  const { output } = frame;
  if (node.kind === "block") return emitStatements(node.statements, frame);
  const mark = output.mark(node.at);
  if (node.kind !== "declare") {
    const [first, ...rest] = frame.region("block", () => emitStatement(node, frame));
    return [mark + first, ...rest];
  }
  const name = output.name(node.variable);
  if (needsDestroying(node.variable.type)) frame.addCleanup(`${name}.destroy();`);
  return [`${mark}var ${name} = ${emitBlankVariable(node.variable, output)};`];
}

function emitStatement(node: Exclude<Statement, { kind: "block" | "declare" }>, frame: Frame): string[] {
  switch (node.kind) {
    case "expression":
      return [`${frame.emit(node.expression)};`];
    case "once": {
      const flag = readyFlag(node.variable, frame.output);
      return [`if (!${flag}) { ${flag} = true; ${frame.emit(node.expression)}; }`];
    }
    case "delete":
      return [`rt.deleteObject(${frame.emit(node.expression)});`];
    case "if": {
      const test = frame.emit(node.test);
      const yes = emitInBlock(node.yes, frame);
      const no = node.no ? [`} else {${frame.output.branch(node.at)}`, ...emitInBlock(node.no, frame)] : [];
      return [`if (${test}) {${frame.output.branch(node.at)}`, ...yes, ...no, "}"];
    }
    case "loop":
      return emitLoop(node, frame);
    case "switch":
      return emitSwitch(node, frame);
    case "break":
      return [...frame.cleanupsUpTo("loop", "switch"), "break;"];
    case "continue":
      return [...frame.cleanupsUpTo("loop"), "continue;"];
    case "return":
      return emitReturn(node, frame);
  }
}

function emitLoop(node: StatementOf<"loop">, frame: Frame): string[] {
  const test = node.test ? frame.emit(node.test) : "";
  const step = node.step ? frame.emit(node.step) : "";
  const lines = frame.region("loop", () => emitInBlock(node.body, frame));
  const body = [frame.output.mark(node.at) + burnFuel(lines), ...lines];
  return node.testsFirst ? [`for (; ${test}; ${step}) {`, ...body, "}"] : ["do {", ...body, `} while (${test});`];
}

function emitSwitch(node: StatementOf<"switch">, frame: Frame): string[] {
  const value = frame.emit(node.value);
  const cases = frame.region("switch", () =>
    node.cases.flatMap(({ label, statements }) => [
      (label ? `case ${frame.emit(label)}:` : "default:") + frame.output.branch(node.at),
      ...emitStatements(statements, frame),
    ]),
  );
  return [`switch (${value}) {`, ...cases, "}"];
}

/** The value is worked out before the locals that it may read are destroyed. */
function emitReturn(node: StatementOf<"return">, frame: Frame): string[] {
  const value = node.value ? frame.emit(node.value) : "";
  const cleanups = frame.cleanupsUpTo();
  if (!node.value || cleanups.length === 0) return [...cleanups, `return ${value};`];
  const result = frame.scratch();
  return [`${result} = ${value};`, ...cleanups, `return ${result};`];
}

import { qualifiedName, takesBox } from "../checker/functions.ts";
import type { FunctionSymbol, Variable } from "../checker/symbols.ts";
import type { Statement } from "../checker/tree.ts";
import { emitExpression } from "./expressions.ts";
import { Frame } from "./frame.ts";
import { literal, type Output } from "./output.ts";
import { burnFuel, emitStatements } from "./statements.ts";
import { copyFunctionName, emitBlank } from "./values.ts";

export function emitBody(statements: readonly Statement[], output: Output): string[] {
  const frame = new Frame(output, emitExpression);
  const lines = emitStatements(statements, frame);
  return [...frame.scratchDeclaration(), ...lines];
}

/** A function from its name on, as it stands after `function` or inside a class. */
export function emitFunction(symbol: FunctionSymbol, output: Output): string[] {
  const name = output.functionName(symbol);
  if (!symbol.body) return [`${name}() { rt.missingBody(${literal(qualifiedName(symbol))}); }`];
  const { parameters, statements } = symbol.body;
  const head = `${name}(${parameters.map((parameter) => output.name(parameter)).join(", ")}) {`;
  const arrivals = parameters.flatMap((variable, index) => emitArrival(variable, symbol, index, output));
  const body = emitBody(statements, output);
  if (symbol.role === "constructor") {
    // A constructor gives its object, even where it returns early.
    return [head, ...arrivals, "(() => {", ...body, "})();", "return this;", "}"];
  }
  const fallOff = symbol.returns.kind === "void" ? [] : [`return ${emitBlank(symbol.returns, output)};`];
  return [head, output.mark(symbol.declaration.at) + burnFuel(body), ...arrivals, ...body, ...fallOff, "}"];
}

/** A parameter that came by value gets a box if it is passed on by reference, and an object is copied. */
function emitArrival(variable: Variable, symbol: FunctionSymbol, index: number, output: Output): string[] {
  const parameter = symbol.parameters[index];
  const name = output.name(variable);
  const { type } = variable;
  if (!parameter || takesBox(parameter)) return [];
  if (variable.isBoxed) return [`${name} = { value: ${name} };`];
  if (type.kind !== "record" || parameter.isReference) return [];
  return [`${name} = ${copyFunctionName(type, output)}(${emitBlank(type, output)}, ${name});`];
}

import { CompileError } from "../source/compile-error.ts";
import type { Position } from "../source/source-file.ts";
import { assertAccessible } from "./access.ts";
import { toObject } from "./conversions.ts";
import { qualifiedName } from "./functions.ts";
import { chooseOverload, noOverload, passArguments } from "./overloads.ts";
import type { Scope } from "./scope.ts";
import type { FunctionSymbol } from "./symbols.ts";
import type { Expression } from "./tree.ts";
import { recordOf } from "./types.ts";

export interface Invocation {
  readonly at: Position;
  readonly arguments: readonly Expression[];
  readonly receiver?: Expression;
  /** `CBase::Method()` calls that very method, even a virtual one. */
  readonly isQualified?: boolean;
}

/** The call of a function that has been chosen. */
export function invoke(callee: FunctionSymbol, invocation: Invocation, scope: Scope): Expression {
  const { at } = invocation;
  const { importedFrom } = callee.declaration;
  if (importedFrom !== undefined) {
    return { kind: "unsupported", at, type: callee.returns, name: `${callee.name} from ${importedFrom}` };
  }
  const receiver = callee.role === "function" ? undefined : invocation.receiver;
  if (callee.role !== "function" && !receiver) {
    throw new CompileError(at, `'${qualifiedName(callee)}' needs an object to be called on`);
  }
  if (callee.owner && callee.role !== "constructor") assertAccessible(callee.declaration, callee.owner, at, scope);
  const isVirtual =
    callee.virtualRoot !== undefined && !invocation.isQualified && !isUnderConstruction(receiver, scope);
  if (!callee.definition && callee.builtIn === undefined && !callee.virtualRoot) {
    throw new CompileError(at, `'${qualifiedName(callee)}' is declared, but has no body`);
  }
  scope.checker.requireFunction(callee);
  const given = passArguments(callee.parameters, invocation.arguments, at, scope);
  const type = callee.role === "constructor" && receiver ? receiver.type : callee.returns;
  const call: Expression = { kind: "call", at, type, callee, receiver, arguments: given, isVirtual };
  return callee.returns.kind === "record" ? { kind: "temporary", type, operand: call } : call;
}

/** While a base is built or destroyed, the derived part does not exist, and nor do its overrides. */
function isUnderConstruction(receiver: Expression | undefined, scope: Scope): boolean {
  const role = scope.function?.role;
  return receiver?.kind === "this" && (role === "constructor" || role === "destructor");
}

/** Calls an overloaded operator of `object`'s class, if it has one that fits. */
export function invokeOperator(
  sign: string,
  object: Expression,
  given: readonly Expression[],
  at: Position,
  scope: Scope,
): Expression | undefined {
  const record = recordOf(object.type);
  if (!record) return undefined;
  scope.checker.complete(record);
  const callee = chooseOverload(record.scope.findMembers("functions", `operator${sign}`).flat(), given);
  return callee && invoke(callee, { at, arguments: given, receiver: toObject(object, at) }, scope);
}

/** Calls a built-in function, even if the program has one of that name. */
export function invokeBuiltIn(name: string, given: readonly Expression[], at: Position, scope: Scope): Expression {
  const candidates = scope.global.parent?.findMembers("functions", name).flat() ?? [];
  const callee = chooseOverload(candidates, given);
  if (!callee) throw noOverload(name, candidates, given, at);
  return invoke(callee, { at, arguments: given }, scope);
}

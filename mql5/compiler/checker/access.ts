import type { FunctionDeclaration, VariableDeclaration } from "../parser/syntax.ts";
import { CompileError } from "../source/compile-error.ts";
import type { Position } from "../source/source-file.ts";
import type { Scope } from "./scope.ts";
import { lineageOf, type RecordType } from "./types.ts";

/** The standard library's members are left unchecked, as ours may guard one that MetaTrader's does not. */
export function assertAccessible(
  member: FunctionDeclaration | VariableDeclaration,
  owner: RecordType,
  at: Position,
  scope: Scope,
): void {
  const { access = "public" } = member;
  if (access === "public" || member.at.file.isLibrary) return;
  for (let record = scope.enclosingRecord; record; record = record.scope.parent?.enclosingRecord) {
    const trusted = access === "private" ? [record] : lineageOf(record);
    if (trusted.some(({ declaration }) => declaration === owner.declaration)) return;
  }
  const fence = access === "private" ? "private to" : "protected in";
  throw new CompileError(at, `'${member.name.text}' is ${fence} '${owner.name}'`);
}

/** A class that has a virtual method with `= 0` and no override of it can have no objects. */
export function assertConcrete(record: RecordType, at: Position): void {
  const virtuals = lineageOf(record).flatMap(({ methods }) => methods.filter((method) => method.virtualRoot));
  const inForce = virtuals.filter(
    (method) => method === virtuals.find((other) => other.virtualRoot === method.virtualRoot),
  );
  const pure = inForce.find(({ declaration, owner, definition }) => {
    return !definition && (declaration.isPure || owner?.declaration.keyword === "interface");
  });
  if (pure) throw new CompileError(at, `'${record.name}' is abstract: '${pure.name}' has no body`);
}

import { SCALAR_NAMES, SCALARS, type ScalarName } from "../../runtime/values/scalars.ts";
import type { FunctionDeclaration, RecordDeclaration, VariableDeclaration } from "../parser/syntax.ts";
import type { Scope } from "./scope.ts";
import type { ClassTemplate, Field, FunctionSymbol, Parameter } from "./symbols.ts";

export interface ScalarType {
  readonly kind: "scalar";
  readonly name: ScalarName;
}

export interface EnumType {
  readonly kind: "enum";
  readonly name: string;
  readonly members: ReadonlyMap<string, number>;
}

/** A class, structure, union or interface. Its members are declared when it is first completed. */
export interface RecordType {
  readonly kind: "record";
  readonly name: string;
  readonly scope: Scope;
  readonly instanceOf?: { readonly template: ClassTemplate; readonly typeArguments: readonly Type[] };
  /** Members that are defined outside its braces, and have yet to be matched with their declarations. */
  readonly pendingDefinitions: (FunctionDeclaration | VariableDeclaration)[];
  readonly fields: Field[];
  readonly methods: FunctionSymbol[];
  readonly constructors: FunctionSymbol[];
  /** The definition, or until that is seen a forward declaration. */
  declaration: RecordDeclaration;
  progress: "named" | "completing" | "complete";
  base?: RecordType;
  destructor?: FunctionSymbol;
}

export interface PointerType {
  readonly kind: "pointer";
  readonly target: RecordType | typeof VOID;
}

export interface ArrayType {
  readonly kind: "array";
  /** `void` in a built-in function that takes any array. */
  readonly element: Type;
  /** The first is 0 for a dynamic array. */
  readonly dimensions: readonly number[];
}

export interface FunctionType {
  readonly kind: "function";
  readonly name: string;
  readonly returns: Type;
  readonly parameters: readonly Parameter[];
}

/** Such as `matrix`. Anything may be done with one, and doing it stops the run. */
export interface UnsupportedType {
  readonly kind: "unsupported";
  readonly name: string;
}

export const VOID = { kind: "void", name: "void" } as const;
export const NULL = { kind: "null", name: "NULL" } as const;

export type Type =
  | ScalarType
  | EnumType
  | RecordType
  | PointerType
  | ArrayType
  | FunctionType
  | UnsupportedType
  | typeof VOID
  | typeof NULL;

export const SCALAR = Object.fromEntries(SCALAR_NAMES.map((name) => [name, { kind: "scalar", name }])) as Readonly<
  Record<ScalarName, ScalarType>
>;

export function describeType(type: Type): string {
  if (type.kind === "pointer") return `${type.target.name}*`;
  if (type.kind !== "array") return type.name;
  return describeType(type.element) + type.dimensions.map((size) => `[${size || ""}]`).join("");
}

/** Arrays are the same type whatever their sizes. */
export function isSameType(a: Type, b: Type): boolean {
  if (a.kind === "pointer" && b.kind === "pointer") return a.target === b.target;
  if (a.kind !== "array" || b.kind !== "array") return a === b;
  return a.dimensions.length === b.dimensions.length && isSameType(a.element, b.element);
}

/** The scalar that a value is stored as: an enumeration is an `int`. */
export function scalarOf(type: Type): ScalarName | undefined {
  if (type.kind === "enum") return "int";
  return type.kind === "scalar" ? type.name : undefined;
}

export function isNumeric(type: Type): boolean {
  return scalarOf(type) !== undefined && type !== SCALAR.string;
}

export function isReal(type: Type): boolean {
  return type === SCALAR.double || type === SCALAR.float;
}

export function isInteger(type: Type): boolean {
  return isNumeric(type) && !isReal(type);
}

/** Objects and arrays are handed around as they are. Anything else needs a box to be passed by reference. */
export function isAggregate(type: Type): type is RecordType | ArrayType {
  return type.kind === "record" || type.kind === "array";
}

/** The class of an object, or of what a pointer points to. */
export function recordOf(type: Type): RecordType | undefined {
  const target = type.kind === "pointer" ? type.target : type;
  return target.kind === "record" ? target : undefined;
}

/** A class and its bases, nearest first. */
export function lineageOf(record: RecordType): RecordType[] {
  return record.base ? [record, ...lineageOf(record.base)] : [record];
}

export function fieldsOf(record: RecordType): Field[] {
  return lineageOf(record)
    .reverse()
    .flatMap((owner) => owner.fields);
}

export function sizeOfScalar(type: Type): number {
  return SCALARS[scalarOf(type) ?? "long"].bytes;
}

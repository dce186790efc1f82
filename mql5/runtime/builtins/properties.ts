/** Many functions take a property's name and give its value. Each such enumeration is one table of getters. */
import type { Machine } from "../machine.ts";
import type { Long } from "../values/long.ts";
import type { Box } from "../values/shape.ts";
import { Unsupported } from "../values/stops.ts";
import { type BuiltIn, builtIn, type PropertyEnum } from "./define.ts";

type Value = Long | string;
type Getter<Source> = (source: Source, ea: Machine) => Value | boolean;

/** Where each kind's numbers start, so that a property of one kind is not taken for one of another. */
const KINDS = {
  Integer: { type: "long", firstId: 1, zero: 0 },
  Double: { type: "double", firstId: 201, zero: 0 },
  String: { type: "string", firstId: 401, zero: "" },
} as const;

export class Properties<Source> implements PropertyEnum {
  readonly members: ReadonlyMap<string, number>;
  readonly unsupported: readonly string[];
  private readonly getters: readonly Getter<Source>[];

  /** `missing` names the documented properties that we have no true value for. */
  constructor(
    readonly name: string,
    readonly kind: keyof typeof KINDS,
    getters: Readonly<Record<string, Getter<Source>>>,
    missing = "",
  ) {
    this.unsupported = missing.split(/\s+/).filter(Boolean);
    this.getters = Object.values(getters);
    const names = [...Object.keys(getters), ...this.unsupported];
    this.members = new Map(names.map((member, index) => [member, KINDS[kind].firstId + index]));
  }

  get type(): string {
    return KINDS[this.kind].type;
  }

  get zero(): Value {
    return KINDS[this.kind].zero;
  }

  /** Gives nothing if there is no source or no such property. */
  read(ea: Machine, source: Source | undefined, id: number): Value | undefined {
    if (source === undefined) return undefined;
    const index = id - KINDS[this.kind].firstId;
    const getter = this.getters[index];
    if (getter) {
      const value = getter(source, ea);
      return typeof value === "boolean" ? Number(value) : value;
    }
    const missing = this.unsupported[index - this.getters.length];
    if (missing) throw new Unsupported(missing);
    return ea.fail("INVALID_PARAMETER", undefined);
  }
}

/** For the form of a getter that says whether it succeeded. */
export function deliver<Result>(value: Result | undefined, into: Box<Result>): boolean {
  if (value !== undefined) into.value = value;
  return value !== undefined;
}

/** Both forms of a getter such as `PositionGetDouble`, whose source needs no argument to find. */
export function getters<Source>(
  prefix: string,
  table: Properties<Source>,
  find: (ea: Machine) => Source | undefined,
): BuiltIn[] {
  const name = prefix + table.kind;
  return [
    builtIn(
      `${table.type} ${name}(${table.name} property)`,
      (ea, id: number) => table.read(ea, find(ea), id) ?? table.zero,
    ),
    builtIn(`bool ${name}(${table.name} property, ${table.type} &value)`, (ea, id: number, into: Box<Value>) => {
      return deliver(table.read(ea, find(ea), id), into);
    }),
  ];
}

/** Both forms of a getter such as `SymbolInfoDouble`, whose first argument says which source. */
export function keyedGetters<Source, Key>(
  prefix: string,
  key: string,
  table: Properties<Source>,
  find: (ea: Machine, key: Key) => Source | undefined,
): BuiltIn[] {
  const name = prefix + table.kind;
  return [
    builtIn(`${table.type} ${name}(${key}, ${table.name} property)`, (ea, which: Key, id: number) => {
      return table.read(ea, find(ea, which), id) ?? table.zero;
    }),
    builtIn(
      `bool ${name}(${key}, ${table.name} property, ${table.type} &value)`,
      (ea, which: Key, id: number, into: Box<Value>) => {
        return deliver(table.read(ea, find(ea, which), id), into);
      },
    ),
  ];
}

/** Getters for properties that all have one value here. */
export function always(value: Value | boolean, prefix: string, names: string): Record<string, () => Value | boolean> {
  return Object.fromEntries(names.split(/\s+/).map((name) => [prefix + name, () => value]));
}

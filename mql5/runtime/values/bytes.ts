/** Values as the bytes that they are in memory, for unions and binary files. Structures are packed, lowest byte first. */
import type { MqlArray } from "./array.ts";
import type { Long } from "./long.ts";
import { SCALARS } from "./scalars.ts";
import type { Fields, Layout, RecordShape, ScalarShape, Shape } from "./shape.ts";
import { Unsupported } from "./stops.ts";

const POINTER_BYTES = 8;
const DYNAMIC_ARRAY_BYTES = 52;

export function sizeOf(layout: Layout): number {
  if (layout.kind === "pointer") return POINTER_BYTES;
  if (layout.kind === "array") {
    if (layout.dimensions[0] === 0) return DYNAMIC_ARRAY_BYTES;
    return layout.dimensions.reduce((product, size) => product * size, sizeOf(layout.element));
  }
  if (layout.kind !== "record") return SCALARS[layout.kind].bytes;
  const sizes = layout.fields.map((field) => sizeOf(field.shape));
  return layout.isUnion ? Math.max(0, ...sizes) : sizes.reduce((sum, size) => sum + size, 0);
}

export function toBytes(value: unknown, shape: Shape): Buffer {
  if (shape.kind === "array")
    return Buffer.concat((value as MqlArray).items.map((item) => toBytes(item, shape.element)));
  if (shape.kind !== "record") return scalarToBytes(value as Long | boolean, shape);
  const object = value as Fields;
  if (shape.isUnion) return Buffer.from(settleUnion(object, shape).bytes);
  return Buffer.concat(shape.fields.map((field) => toBytes(object[field.key], field.shape)));
}

/** Gives the value that `bytes` hold. An object or array is read into `current`, which is then given back. */
export function fromBytes(bytes: Buffer, shape: Shape, current: unknown): unknown {
  if (shape.kind === "array") {
    const { items } = current as MqlArray;
    const size = sizeOf(shape.element);
    for (const [index, item] of items.entries())
      items[index] = fromBytes(bytes.subarray(index * size), shape.element, item);
    return current;
  }
  if (shape.kind !== "record") return scalarFromBytes(bytes, shape);
  const object = current as Fields;
  if (shape.isUnion) unions.set(object, { bytes: Buffer.from(bytes.subarray(0, sizeOf(shape))) });
  let offset = 0;
  for (const field of shape.fields) {
    object[field.key] = fromBytes(bytes.subarray(offset), field.shape, object[field.key]);
    if (!shape.isUnion) offset += sizeOf(field.shape);
  }
  return object;
}

function scalarToBytes(value: Long | boolean, { kind }: ScalarShape): Buffer {
  if (kind === "string" || kind === "pointer") throw new Unsupported(`the bytes of a ${kind}`);
  const bytes = Buffer.alloc(8);
  if (kind === "double") bytes.writeDoubleLE(Number(value));
  else if (kind === "float") bytes.writeFloatLE(Number(value));
  else bytes.writeBigUInt64LE(BigInt.asUintN(64, BigInt(value)));
  return bytes.subarray(0, SCALARS[kind].bytes);
}

function scalarFromBytes(bytes: Buffer, { kind }: ScalarShape): unknown {
  if (kind === "string" || kind === "pointer") throw new Unsupported(`the bytes of a ${kind}`);
  const padded = Buffer.alloc(8);
  bytes.copy(padded, 0, 0, SCALARS[kind].bytes);
  if (kind === "double") return padded.readDoubleLE();
  if (kind === "float") return padded.readFloatLE();
  const bits = padded.readBigUInt64LE();
  return SCALARS[kind].wrap(bits === 0n ? 0 : bits);
}

/** A union keeps each member as a field. Only the one last used can differ from `bytes`. */
interface UnionState {
  readonly bytes: Buffer;
  lastUsed?: RecordShape["fields"][number];
}

const unions = new WeakMap<Fields, UnionState>();

function settleUnion(object: Fields, shape: RecordShape): UnionState {
  const state = unions.get(object) ?? { bytes: Buffer.alloc(sizeOf(shape)) };
  unions.set(object, state);
  if (state.lastUsed) toBytes(object[state.lastUsed.key], state.lastUsed.shape).copy(state.bytes);
  return state;
}

/** Brings one member of a union up to date, before it is read or written. */
export function useUnionMember(object: Fields, shape: RecordShape, key: string): Fields {
  if (unions.get(object)?.lastUsed?.key === key) return object;
  const state = settleUnion(object, shape);
  state.lastUsed = shape.fields.find((field) => field.key === key);
  if (state.lastUsed) object[key] = fromBytes(state.bytes, state.lastUsed.shape, object[key]);
  return object;
}

export function copyUnion(target: Fields, source: Fields, shape: RecordShape): void {
  fromBytes(toBytes(source, shape), shape, target);
}

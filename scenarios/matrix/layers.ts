/** A cell's data is the scenario with variants and cases laid over it, in order. */
import type { Path } from "../files/mistake.ts";
import { fold } from "../files/near-miss.ts";
import { isPlainMap } from "../files/yaml-tree.ts";

export interface Layer {
  /** Where in the scenario it goes: nowhere deeper for a piece, or the path of its axis. */
  readonly target: readonly string[];
  readonly value: unknown;
  /** Where it was written. */
  readonly origin: Path;
}

export function keyIn(map: Record<string, unknown>, key: string): string | undefined {
  return Object.hasOwn(map, key) ? key : Object.keys(map).find((other) => fold(other) === fold(key));
}

export function childOf(parent: unknown, step: string | number): unknown {
  if (Array.isArray(parent)) return parent[Number(step)];
  const key = isPlainMap(parent) ? keyIn(parent, String(step)) : undefined;
  return key === undefined ? undefined : (parent as Record<string, unknown>)[key];
}

/** Maps merge, an empty value takes its key away, and everything else replaces. */
function merge(base: unknown, over: unknown): unknown {
  if (!isPlainMap(over)) return over ?? undefined;
  const merged = new Map(isPlainMap(base) ? Object.entries(base) : []);
  const spellings = new Map([...merged.keys()].map((key) => [key.toLowerCase(), key]));
  for (const [written, value] of Object.entries(over)) {
    const key = merged.has(written) ? written : (spellings.get(written.toLowerCase()) ?? written);
    merged.set(key, merge(merged.get(key), value));
  }
  return Object.fromEntries(merged);
}

function place(
  base: unknown,
  [step, ...rest]: readonly string[],
  value: unknown,
  miss: (step: string) => void,
): unknown {
  if (step === undefined) return merge(base, value);
  if (Array.isArray(base)) {
    if (/^\d+$/.test(step) && Number(step) < base.length) {
      return base.with(Number(step), place(base[Number(step)], rest, value, miss));
    }
    miss(step);
    return base;
  }
  const map = isPlainMap(base) ? base : {};
  return { ...map, [keyIn(map, step) ?? step]: place(childOf(map, step), rest, value, miss) };
}

export function flatten([base, ...layers]: readonly Layer[], miss: (layer: Layer, step: string) => void): unknown {
  return layers.reduce((data, layer) => {
    if (layer.target.length === 0 && layer.value === null) return data;
    const [first = "", index] = layer.target;
    if (index !== undefined && ["signals", "faults"].includes(fold(first)) && !childOf(data, first)) {
      miss(layer, index);
      return data;
    }
    return place(data, layer.target, layer.value, (step) => miss(layer, step));
  }, base?.value);
}

/** Where the part of a cell at `path` was written: in the last layer that reaches deepest along it. */
export function originOf(layers: readonly Layer[], path: Path, inKey = false): Path {
  let best = { depth: -1, origin: path };
  for (const { target, value, origin } of layers) {
    const shared = target.slice(0, path.length);
    if (!shared.every((step, index) => fold(step) === fold(String(path[index])))) continue;
    let depth = shared.length;
    let isReplaced = false;
    for (let part = value; depth < path.length; depth++) {
      isReplaced ||= Array.isArray(part);
      part = childOf(part, path[depth] ?? "");
      if (part === undefined) break;
    }
    const isAround = path.length < target.length || path.length === 0;
    if (isReplaced || depth > best.depth || (depth === best.depth && !isAround)) {
      const isAxisName = inKey && target.length > 0 && path.length <= target.length;
      best = { depth, origin: isAxisName ? origin.slice(0, -1) : [...origin, ...path.slice(target.length)] };
    }
  }
  return best.origin;
}

/** Every common source of chance, from the life's seeded stream. */
import crypto from "node:crypto";
import type { Random } from "../../../../engine/ports/index.ts";
import { botScope } from "../scope.ts";
import { type Call, callbackOf, type Patcher } from "./patcher.ts";
import { setBotTimer } from "./timers.ts";

/** `offset` and `size` count elements, as in `crypto.randomFill`. */
function fill<T>(random: Random, buffer: T, offset = 0, size?: number): T {
  const bytes = ArrayBuffer.isView(buffer)
    ? new Uint8Array(buffer.buffer, buffer.byteOffset, buffer.byteLength)
    : new Uint8Array(buffer as ArrayBuffer);
  const width = (buffer as { BYTES_PER_ELEMENT?: number }).BYTES_PER_ELEMENT ?? 1;
  const end = size === undefined ? bytes.length : (offset + size) * width;
  for (let index = offset * width; index < end; index++) bytes[index] = random() * 256;
  return buffer;
}

function uuid(random: Random): string {
  return "xxxxxxxx-xxxx-4xxx-yxxx-xxxxxxxxxxxx".replace(/[xy]/g, (place) =>
    Math.floor(place === "x" ? random() * 16 : 8 + random() * 4).toString(16),
  );
}

/** For functions that return their result, or pass it to a callback if given one. */
function drawing(draw: (random: Random, args: unknown[]) => unknown): (call: Call) => unknown {
  return ({ scope, args }) => {
    const callback = callbackOf(args);
    const value = draw(scope.bot.random, callback ? args.slice(0, -1) : args);
    if (!callback) return value;
    setBotTimer(scope, () => callback(null, value), 0);
    return undefined;
  };
}

export function patchRandomness(patcher: Patcher): void {
  patcher.intercept(Math, "random", botScope, ({ scope }) => scope.bot.random());
  // node:crypto's `getRandomValues` passes its calls on to the web one.
  patcher.intercept(crypto.webcrypto, "getRandomValues", botScope, ({ scope, args }) =>
    fill(scope.bot.random, args[0]),
  );
  for (const target of [crypto, crypto.webcrypto]) {
    patcher.intercept(target, "randomUUID", botScope, ({ scope }) => uuid(scope.bot.random));
  }
  const bytes = drawing((random, [size]) => fill(random, Buffer.alloc(size as number)));
  const filled = drawing((random, [buffer, ...span]) => fill(random, buffer, ...(span as [number?, number?])));
  const integer = drawing((random, args) => {
    const [min, max] = (args.length > 1 ? args : [0, args[0]]) as [number, number];
    return min + Math.floor(random() * (max - min));
  });
  patcher.intercept(crypto, "randomBytes", botScope, bytes);
  patcher.intercept(crypto, ["randomFill", "randomFillSync"], botScope, filled);
  patcher.intercept(crypto, "randomInt", botScope, integer);
}

import type { Scope } from "../bot-process.ts";

/** One call of a replaced function. */
export interface Call<Self = unknown> {
  readonly scope: Scope;
  readonly self: Self;
  readonly args: unknown[];
  /** Calls the real function, with the same arguments unless given others. */
  readonly real: (args?: unknown[]) => unknown;
}

type AnyFunction = (...args: unknown[]) => unknown;

/**
 * A stand-in that is the real function for all code but the bot's. A package that keeps one from import
 * time therefore serves every later run, and still works once the sandbox is gone.
 */
export function standIn<Self>(
  original: object,
  findScope: () => Scope | undefined,
  act: (call: Call<Self>) => unknown,
): object {
  return new Proxy(original as AnyFunction, {
    apply(target, self: Self, args: unknown[]) {
      const scope = findScope();
      if (!scope) return Reflect.apply(target, self, args);
      return act({ scope, self, args, real: (others = args) => Reflect.apply(target, self, others) });
    },
  });
}

/** Replaces properties, and puts them back exactly as they were. */
export class Patcher {
  private readonly undo: (() => void)[] = [];

  define(target: object, key: PropertyKey, descriptor: PropertyDescriptor): void {
    const before = Object.getOwnPropertyDescriptor(target, key);
    const { configurable = true, enumerable = false } = before ?? {};
    Object.defineProperty(target, key, { configurable, enumerable, ...descriptor });
    this.undo.push(() => (before ? Object.defineProperty(target, key, before) : Reflect.deleteProperty(target, key)));
  }

  replace(target: object, key: PropertyKey, value: unknown): void {
    this.define(target, key, { value, writable: true });
  }

  /** Gives `act` the bot's calls of each of the functions that this version of Node has. */
  intercept<Self = unknown>(
    target: object,
    keys: string | readonly string[],
    findScope: () => Scope | undefined,
    act: (call: Call<Self>, key: string) => unknown,
  ): void {
    for (const key of typeof keys === "string" ? [keys] : keys) {
      const original: unknown = Reflect.get(target, key);
      if (typeof original === "function")
        this.replace(
          target,
          key,
          standIn<Self>(original, findScope, (call) => act(call, key)),
        );
    }
  }

  restore(): void {
    for (const undo of this.undo.splice(0).reverse()) undo();
  }
}

/** The last argument, where Node's functions take their callback. */
export function callbackOf(args: readonly unknown[]): AnyFunction | undefined {
  const last = args.at(-1);
  return typeof last === "function" ? (last as AnyFunction) : undefined;
}

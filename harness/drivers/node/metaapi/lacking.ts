import { botScope } from "../scope.ts";

/** What promises, JSON, loggers and frameworks ask of any object, to learn what kind it is. */
const PROBES =
  /^(then|catch|toJSON|inspect|length|nodeType|asymmetricMatch|[_$@].*|(on|before)(Module|Application).*|is[A-Z].*)$/;

export function lack(what: string): never {
  const target = `${what} of MetaApi's SDK`;
  botScope()?.bot.block(target, "unsupported");
  throw new Error(`fillproof does not support ${target}`);
}

function lackingMember(path: string): unknown {
  return new Proxy(() => lack(`${path}()`), {
    get: (target, key) =>
      typeof key === "symbol" || key in target || PROBES.test(key)
        ? Reflect.get(target, key)
        : lackingMember(`${path}.${key}`),
  });
}

/** The object, on which a call of any method that it lacks makes the run inconclusive. `absent` are not the SDK's either. */
export function namingWhatItLacks<T extends object>(name: string, object: T, absent: readonly string[] = []): T {
  return new Proxy(object, {
    get(target, key) {
      if (typeof key === "symbol" || key in target || PROBES.test(key) || absent.includes(key)) {
        // Private fields are not to be had through a proxy.
        const value: unknown = Reflect.get(target, key);
        return typeof value === "function" && key !== "constructor" ? value.bind(target) : value;
      }
      return lackingMember(`${name}.${key}`);
    },
  });
}

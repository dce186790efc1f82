import { createRequire, isBuiltin } from "node:module";
import { fileURLToPath } from "node:url";
import { runInThisContext } from "node:vm";
import type { BotProcess } from "../bot-process.ts";
import type { Bundle } from "./bundle.ts";

export type Exports = Readonly<Record<string, unknown>>;

/** What the bundle's code calls `$host`. */
interface Host {
  exports?: Exports;
  readonly meta: object;
  required(id: string): unknown;
  imported(id: string): unknown;
}

/** The name of the bundle in raw stack traces. */
export function scriptName(bundle: Bundle): string {
  return `fillproof:${bundle.file}`;
}

const builtinNamespaces = new Map<string, object>();

/** Its getters read the module as it is now, sandboxed or not. */
function builtinNamespace(id: string): object {
  const known = builtinNamespaces.get(id);
  if (known) return known;
  const exports = process.getBuiltinModule(id) as Exports;
  const namespace = { default: exports };
  for (const name of Object.keys(exports))
    Object.defineProperty(namespace, name, { get: () => exports[name], enumerable: true });
  builtinNamespaces.set(id, namespace);
  return namespace;
}

/** Gives a function that runs the bundle's modules afresh and returns the file's exports. */
export function evaluator(bundle: Bundle): (bot: BotProcess) => Promise<Exports> {
  const evaluate = runInThisContext(`(async ($host, require) => {\n${bundle.code}\n})`, {
    filename: scriptName(bundle),
    lineOffset: -1,
  }) as (host: Host, require: (id: string) => unknown) => Promise<void>;
  const nodeRequire = createRequire(bundle.file);
  const loadedBefore = new Set(Object.keys(nodeRequire.cache));
  const mayRequireOwnFiles = /createRequire|__require\(/.test(bundle.code);
  // An import() of a computed path arrives here too, often as a URL.
  const require = Object.assign(
    (id: string) => nodeRequire(id.startsWith("file:") ? fileURLToPath(id) : id),
    nodeRequire,
  );
  const packages = new Map<string, PromiseSettledResult<unknown>>();

  function imported(id: string): unknown {
    if (isBuiltin(id)) return builtinNamespace(id);
    const loaded = packages.get(id);
    if (loaded?.status === "rejected") throw loaded.reason;
    return loaded?.value;
  }

  /** Those that the bot loads by a computed path, which the bundle could not take in. */
  function forgetOwnFiles(): void {
    for (const path of Object.keys(nodeRequire.cache)) {
      if (!loadedBefore.has(path) && !/node_modules|\.node$/.test(path)) delete nodeRequire.cache[path];
    }
  }

  return async (bot) => {
    for (const id of bundle.imports) {
      if (isBuiltin(id) || packages.has(id)) continue;
      // A package that fails must fail where the bot imports it, which may be inside a `try`.
      const [loaded] = await Promise.allSettled([bot.job(() => import(id.replace(/#$/, "")))]);
      packages.set(id, loaded);
    }
    if (mayRequireOwnFiles) forgetOwnFiles();
    const host: Host = { meta: {}, required: require, imported };
    await evaluate(host, require);
    return host.exports ?? {};
  };
}

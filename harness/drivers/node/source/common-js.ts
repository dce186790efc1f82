/** A `require` whose modules are compiled once and run afresh in each life. Node's own would read and compile them again. */
import { readFileSync } from "node:fs";
import Module, { createRequire, isBuiltin } from "node:module";
import { dirname, extname } from "node:path";
import { Writable } from "node:stream";
import { fileURLToPath } from "node:url";
import { compileFunction, constants } from "node:vm";
import { isMetaApiSdk, SDK } from "../metaapi/sdk.ts";
import { withCopiedDatabases } from "../sandbox/sqlite.ts";
import { memoize } from "./memoize.ts";
import { forNewLife, isShared, packageOf } from "./shared-packages.ts";

interface LoadedModule {
  exports: unknown;
  loaded: boolean;
}

type Body = (exports: unknown, require: unknown, module: LoadedModule, filename: string, dirname: string) => void;

/** Undefined for what only Node can load, such as an ES module or a native addon. */
function compile(path: string): Body | undefined {
  const extension = extname(path);
  if (![".js", ".cjs", ".json"].includes(extension)) return undefined;
  const read = (): string => new TextDecoder().decode(readFileSync(path));
  const text = read();
  if (extension === ".json") {
    return (_exports, _require, module) => {
      // The user's own may be state, which an earlier life has rewritten.
      module.exports = JSON.parse(packageOf(path) ? text : read());
    };
  }
  try {
    return compileFunction(text, ["exports", "require", "module", "__filename", "__dirname"], {
      filename: path,
      importModuleDynamically: constants.USE_MAIN_CONTEXT_DEFAULT_LOADER,
    }) as Body;
  } catch {
    return undefined;
  }
}

/** Stands in for the worker thread in which pino runs its transports, which the fence would refuse. */
class ThreadStream extends Writable {
  override _write(chunk: Buffer, _encoding: BufferEncoding, done: () => void): void {
    process.stdout.write(chunk);
    done();
  }

  flush(done?: () => void): void {
    if (done) process.nextTick(done);
  }

  flushSync(): void {}
  ref(): void {}
  unref(): void {}
}

export type Require = (id: string) => unknown;

export class CommonJs {
  private readonly bodyOf = memoize((path) => (isShared(path) ? undefined : compile(path)));
  private readonly placeOf = memoize((file) => {
    const nodeRequire = createRequire(file);
    // An import() of a computed path arrives here too, often as a URL.
    const resolve = memoize((id) => nodeRequire.resolve(id.startsWith("file:") ? fileURLToPath(id) : id));
    return { nodeRequire, resolve, folder: dirname(file) };
  });

  canRun(path: string): boolean {
    return this.bodyOf(path) !== undefined;
  }

  /** Gives the `require` of `file` for a new life, in which no module has run yet. */
  begin(file: string): Require {
    const cache: Record<string, LoadedModule> = Object.create(null);
    const ownModule = new Proxy(Module, {
      get: (target, key) => (key === "createRequire" ? requireOf : Reflect.get(target, key)),
    });

    const run = (path: string, body: Body, parent: string): unknown => {
      const require = requireOf(path);
      const { folder } = this.placeOf(path);
      const place = { id: path, filename: path, path: folder, paths: [], children: [] };
      const module = { ...place, parent: cache[parent] ?? { filename: parent }, require, exports: {}, loaded: false };
      cache[path] = module;
      try {
        body.call(module.exports, module.exports, require, module, path, folder);
      } catch (error) {
        delete cache[path];
        throw error;
      }
      module.loaded = true;
      return module.exports;
    };

    const requireOf = (from: string | URL): Require => {
      const parent = String(from);
      const { nodeRequire, resolve } = this.placeOf(parent);
      const require: Require = (id) => {
        if (id === "module" || id === "node:module") return ownModule;
        if (isMetaApiSdk(id)) return SDK;
        if (id === "thread-stream") return ThreadStream;
        if (isBuiltin(id)) return withCopiedDatabases(id, process.getBuiltinModule(id));
        const path = resolve(id);
        if (cache[path]) return cache[path].exports;
        const body = this.bodyOf(path);
        if (body) return run(path, body, parent);
        cache[path] = { exports: withCopiedDatabases(path, forNewLife(nodeRequire(path))), loaded: true };
        return cache[path].exports;
      };
      return Object.assign(require, nodeRequire, { cache });
    };
    return requireOf(file);
  }
}

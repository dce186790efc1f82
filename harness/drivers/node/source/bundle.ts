/**
 * Compiles a file and its modules into one function. Calling it again gives fresh module state in
 * microseconds, where a new native import takes milliseconds and can never be freed.
 */
import { readFile, realpath } from "node:fs/promises";
import { isBuiltin, type SourceMapPayload } from "node:module";
import { dirname } from "node:path";
import { pathToFileURL } from "node:url";
import {
  type BuildFailure,
  build,
  type OnResolveArgs,
  type OnResolveResult,
  type Plugin,
  type PluginBuild,
  stop,
} from "esbuild";
import { InputError } from "../../../../scenarios/input-error.ts";
import { isMetaApiSdk } from "../metaapi/sdk.ts";
import { CommonJs } from "./common-js.ts";
import { isShared, packageOf } from "./shared-packages.ts";

export interface Bundle {
  readonly file: string;
  /** The body of an async function of `$host` and `require`. */
  readonly code: string;
  readonly map: SourceMapPayload;
  /** What it passes to `$host.imported`, in order: URLs of the files of shared packages. */
  readonly imports: readonly string[];
  /** ES modules run in strict mode, but one function has one mode, and CommonJS files may not bear it. */
  readonly strict: boolean;
  readonly commonJs: CommonJs;
}

const TARGET = { platform: "node", target: `node${process.versions.node}`, write: false, logLevel: "silent" } as const;

/** ES modules and the user's own files go into the bundle. The rest get a stand-in that asks `$host` for them. */
async function resolveImport(
  builder: PluginBuild,
  args: OnResolveArgs,
  commonJs: CommonJs,
): Promise<OnResolveResult | undefined> {
  const { path, kind, importer, resolveDir } = args;
  if (args.pluginData === "again" || kind === "require-resolve") return undefined;
  if (args.namespace === "imported") return { path, namespace: "namespace" };
  if (isBuiltin(path) || isMetaApiSdk(path)) return { path, namespace: "required" };
  const found = await builder.resolve(path, { kind, importer, resolveDir, pluginData: "again" });
  // Left to esbuild, a missing module is an error unless it is asked for inside a `try`. A package may never ask.
  if (found.errors.length > 0) return packageOf(importer) ? { path, namespace: "required" } : undefined;
  // The fragment hides the file's extension, from which esbuild would guess our stand-in's kind of module.
  const url = `${pathToFileURL(found.path).href}#`;
  if (isShared(found.path)) return { path: url, namespace: kind === "require-call" ? "required" : "imported" };
  const isRequired = /\.(node|json)$/.test(found.path) || (packageOf(found.path) && commonJs.canRun(found.path));
  return isRequired ? { path: url, namespace: "required" } : undefined;
}

const MAIN_GUARD =
  /\brequire\.main\s*[!=]==?\s*module\b|\bmodule\s*[!=]==?\s*require\.main\b|\bimport\.meta\.main\b|\bmodule\.parent\b(?!\s*[.?=!])/g;

/** A file that asks where it is, or whether it is the main one, must be told of itself, and not of the bundle. */
async function withOwnLocation(path: string, isEntry: boolean): Promise<{ contents: string } | undefined> {
  const written = await readFile(path, "utf8");
  const contents = written.replace(MAIN_GUARD, (guard) => {
    const isMain = isEntry ? "$host.isMain" : "false";
    return /!=|^module\.parent/.test(guard) ? `!${isMain}` : isMain;
  });
  if (contents === written && !/import\.meta|__dirname|__filename/.test(written)) return undefined;
  const meta = { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) };
  const places = { "import.meta.url": meta.url, "import.meta.filename": path, "import.meta.dirname": meta.dirname };
  const values = { ...places, __filename: path, __dirname: meta.dirname };
  const define = Object.fromEntries(Object.entries(values).map(([name, value]) => [name, JSON.stringify(value)]));
  const { outputFiles } = await build({
    ...TARGET,
    stdin: {
      contents,
      sourcefile: path,
      resolveDir: meta.dirname,
      loader: /ts$/.test(path) ? "ts" : /tsx$/.test(path) ? "tsx" : "jsx",
    },
    outdir: meta.dirname,
    sourcemap: "inline",
    define: { ...define, "import.meta": "$host.meta" },
  });
  return { contents: outputFiles[0]?.text ?? "" };
}

const standIns = (commonJs: CommonJs, entry: string): Plugin => ({
  name: "stand-ins",
  setup(builder) {
    const load = (namespace: string, write: (id: string) => string): void =>
      builder.onLoad({ filter: /./, namespace }, ({ path }) => ({ contents: write(JSON.stringify(path)) }));
    builder.onResolve({ filter: /./ }, (args) => resolveImport(builder, args, commonJs));
    builder.onLoad({ filter: /\.[cm]?[jt]sx?$/, namespace: "file" }, ({ path }) =>
      withOwnLocation(path, path === entry),
    );
    load("required", (id) => `module.exports = $host.required(${id});`);
    load("namespace", (id) => `module.exports = $host.imported(${id});`);
    // The default is taken by hand, since esbuild would guess it from the importer's "type".
    load("imported", (id) => `export * from ${id}; export default $host.imported(${id}).default;`);
  },
});

function describe({ errors, message }: BuildFailure): string {
  const lines = errors?.map(({ location: at, text }) =>
    at ? `${at.file}:${at.line}:${at.column + 1}: ${text}` : text,
  );
  return lines?.join("\n") ?? message;
}

export async function bundleFile(file: string): Promise<Bundle> {
  const folder = dirname(file);
  const commonJs = new CommonJs();
  try {
    const { outputFiles, metafile } = await build({
      ...TARGET,
      stdin: { contents: `import * as all from ${JSON.stringify(file)}; $host.exports = all;`, resolveDir: folder },
      bundle: true,
      format: "esm",
      outdir: folder,
      sourcemap: "external",
      sourcesContent: false,
      metafile: true,
      // Code tells errors apart by the names of their classes, which esbuild changes where two clash.
      keepNames: true,
      // Resolve as Node does, and run all that Node would.
      conditions: [],
      mainFields: ["main"],
      ignoreAnnotations: true,
      supported: { "dynamic-import": false },
      plugins: [standIns(commonJs, await realpath(file))],
    });
    const [map = "", code = ""] = outputFiles.map(({ text }) => text);
    const imports = [...code.matchAll(/\$host\.imported\((".*?")\)/g)].map(([, id = ""]) => JSON.parse(id) as string);
    const strict = Object.entries(metafile.inputs).every(
      ([name, { format }]) => format !== "cjs" || /^(required|namespace):/.test(name),
    );
    return { file, code, map: JSON.parse(map), imports: [...new Set(imports)], strict, commonJs };
  } catch (error) {
    throw new InputError(`${file} could not be loaded:\n${describe(error as BuildFailure)}`);
  } finally {
    // esbuild is a child process, which must not outlive its use.
    await stop();
  }
}

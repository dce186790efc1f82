/** Stack traces that point into the bot's own files and leave out the harness, and so read the same on any machine. */
import { SourceMap } from "node:module";
import { dirname, isAbsolute, relative, resolve, sep } from "node:path";
import { fileURLToPath } from "node:url";
import type { Bundle } from "./bundle.ts";
import { scriptName } from "./evaluate.ts";
import { memoize } from "./memoize.ts";

const HARNESS_FOLDERS = ["../../../drivers/", "../../../run/", "../../../../simulator/"].map((folder) =>
  fileURLToPath(new URL(folder, import.meta.url)),
);

const maps = new WeakMap<Bundle, SourceMap>();

interface Place {
  readonly file: string;
  readonly line: number;
  readonly column: number;
}

/** The same on every system, since faults are aimed at it and GitHub marks its line. */
function nameOf(path: string): string {
  return relative(".", path).replaceAll(sep, "/");
}

function original(bundle: Bundle, line: number, column: number): Place | undefined {
  const map = maps.get(bundle) ?? new SourceMap(bundle.map);
  maps.set(bundle, map);
  const entry = map.findEntry(line - 1, column - 1);
  // esbuild's own few lines, and our stand-ins for packages, are no part of any file.
  if (!("originalSource" in entry) || entry.generatedLine !== line - 1 || /^(<|\w+:)/.test(entry.originalSource))
    return undefined;
  const file = nameOf(resolve(dirname(bundle.file), decodeURIComponent(entry.originalSource)));
  return { file, line: entry.originalLine + 1, column: entry.originalColumn + 1 };
}

/** Memoized, since axios reads several stacks for each request that fails. */
const shownFile = memoize((name) => {
  const file = name.startsWith("file:") ? fileURLToPath(name) : name;
  const isHidden = file.includes("fake-timers-src") || HARNESS_FOLDERS.some((folder) => file.startsWith(folder));
  return isAbsolute(file) && !isHidden ? nameOf(file) : undefined;
});

function locate(frame: NodeJS.CallSite, bundles: readonly Bundle[]): Place | undefined {
  const name = frame.getFileName() ?? "";
  const line = frame.getLineNumber() ?? 0;
  const column = frame.getColumnNumber() ?? 0;
  const bundle = bundles.find((candidate) => scriptName(candidate) === name);
  if (bundle) return original(bundle, line, column);
  const file = shownFile(name);
  return file === undefined ? undefined : { file, line, column };
}

function formatStack(error: Error, frames: readonly NodeJS.CallSite[], bundles: readonly Bundle[]): string {
  const lines = frames.flatMap((frame) => {
    const place = locate(frame, bundles);
    if (!place) return [];
    const where = `${place.file}:${place.line}:${place.column}`;
    const name = frame.getFunctionName();
    return name ? `    at ${name} (${where})` : `    at ${where}`;
  });
  return [Error.prototype.toString.call(error), ...lines].join("\n");
}

export async function withStackFormat<T>(bundles: readonly Bundle[], task: () => Promise<T>): Promise<T> {
  const { prepareStackTrace } = Error;
  Error.prepareStackTrace = (error, frames) => formatStack(error, frames, bundles);
  try {
    return await task();
  } finally {
    Error.prepareStackTrace = prepareStackTrace;
  }
}

import { readFileSync, statSync } from "node:fs";
import { isAbsolute, relative, resolve, sep } from "node:path";
import { InputError } from "../input-error.ts";

const CAUSES: Readonly<Record<string, string>> = {
  ENOENT: "there is no such file. Check the path.",
  EACCES: "permission to read it was denied. Check its owner and mode.",
};

/** A path as messages and reports show it: from the working folder, if it lies inside. */
export function shownPath(path: string): string {
  const inside = relative(process.cwd(), path);
  return (inside.startsWith("..") || isAbsolute(inside) ? resolve(path) : inside || ".").replaceAll(sep, "/");
}

function megabytes(bytes: number): number {
  return Math.ceil((bytes / 2 ** 20) * 10) / 10;
}

export function readBytes(path: string, mostBytes: number): Buffer {
  let cause: string;
  try {
    const stats = statSync(path);
    if (stats.isFile() && stats.size <= mostBytes) return readFileSync(path);
    cause = stats.isFile()
      ? `the file holds ${megabytes(stats.size)} MB, and the limit is ${megabytes(mostBytes)} MB. Split or shorten it.`
      : "this is not a regular file. Give the path of one.";
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    cause = CAUSES[code] ?? `it cannot be read (${message}).`;
  }
  throw new InputError(`${shownPath(path)}: ${cause}`);
}

import { dirname, isAbsolute, relative, resolve } from "node:path";
import { findFile, findFolder, foldersUpFrom, splitPath } from "./paths.ts";
import { readText, type SourceFile } from "./source-file.ts";

/** Users copy it beside their own files, and a finding should name their line, not one of its. */
const OUR_REMEDY = /[\\/]SafeOrder\.mqh$/i;

/** What MetaTrader installs at the top of its Include folder. */
const STANDARD_ENTRIES = new Set(
  `arrays canvas chartobjects charts controls expert files generic graphics indicators math opencl strings tools trade
   winapi movingaverages.mqh object.mqh stdliberr.mqh virtualkeys.mqh`.split(/\s+/),
);

export function isStandardHeader(windowsPath: string): boolean {
  return STANDARD_ENTRIES.has(splitPath(windowsPath)[0]?.toLowerCase() ?? "");
}

const MAX_FOLDERS_UP = 3;

function findInAny(folders: readonly string[], windowsPath: string): string | undefined {
  for (const folder of folders) {
    const path = findFile(folder, windowsPath);
    if (path !== undefined) return path;
  }
  return undefined;
}

export interface IncludeFolders {
  /** Named by the user. They are searched first. */
  readonly extra: readonly string[];
  /** Our standard library. It is searched last, as the user's copy is what their terminal compiles. */
  readonly bundled: string;
}

/** Finds the files that a program includes. Each is read once. */
export class IncludeFinder {
  private readonly roots: readonly string[];
  private readonly ownFolder: string;
  private readonly files = new Map<string, SourceFile>();

  constructor(mainPath: string, folders: IncludeFolders) {
    this.ownFolder = dirname(resolve(mainPath));
    const nearby = foldersUpFrom(this.ownFolder).flatMap((folder) => findFolder(folder, "Include") ?? []);
    this.roots = [...folders.extra.map((folder) => resolve(folder)), ...nearby, folders.bundled];
  }

  /** `"name"` is looked for beside the file that includes it first, and `<name>` in the Include folders first. */
  find(windowsPath: string, isQuoted: boolean, from: SourceFile): SourceFile | undefined {
    const beside = dirname(resolve(from.path));
    const folders = isQuoted ? [beside, ...this.rootsAround(beside)] : [...this.roots, beside];
    const path = findInAny(folders, windowsPath) ?? this.findMoved(windowsPath);
    return path === undefined ? undefined : this.read(path);
  }

  /** A project that is kept apart from the terminal often has its headers above the program, or flat beside it. */
  private findMoved(windowsPath: string): string | undefined {
    const steps = splitPath(windowsPath);
    // The project's own Dialog.mqh is not the standard Controls/Dialog.mqh.
    const tails = isStandardHeader(windowsPath) ? [] : steps.map((_, skipped) => steps.slice(skipped).join("/"));
    const above = findInAny(foldersUpFrom(this.ownFolder).slice(0, MAX_FOLDERS_UP + 1), windowsPath);
    return above ?? tails.map((tail) => findFile(this.ownFolder, tail)).find((path) => path !== undefined);
  }

  /** The Include folders act as one, so a header in one of them can have its neighbour in another. */
  private rootsAround(folder: string): string[] {
    const inside = this.pathWithinRoots(folder) ?? "";
    return [...this.roots.map((root) => resolve(root, inside)), ...this.roots];
  }

  private pathWithinRoots(path: string): string | undefined {
    // On Windows the way to another drive is an absolute path.
    const ways = this.roots.map((root) => relative(root, path));
    return ways.find((way) => !way.startsWith("..") && !isAbsolute(way));
  }

  private read(path: string): SourceFile {
    const inside = this.pathWithinRoots(path);
    const isLibrary = inside !== undefined && isStandardHeader(inside);
    // Two copies of one standard header are one header: the first that was found.
    const key = isLibrary ? inside.toLowerCase() : path;
    const file = this.files.get(key) ?? { path, text: readText(path), isLibrary: isLibrary || OUR_REMEDY.test(path) };
    this.files.set(key, file);
    return file;
  }
}

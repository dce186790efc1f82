/** Which of the user's files a bot needs around it. */
import { existsSync, readdirSync, type Stats, statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, relative, sep } from "node:path";

const COPY_LIMITS = { entries: 5000, bytes: 500_000_000 } as const;

const PROJECT_MARKS = [
  "fillproof.config.yaml",
  "pyproject.toml",
  "requirements.txt",
  "setup.py",
  ".env",
  ".git",
  ".gitignore",
  ".idea",
];
const NOT_THE_BOTS = new Set([".git", "node_modules", "fillproof-out"]);
const CACHES = new Set(["__pycache__", ".mypy_cache", ".ruff_cache"]);
const ENVIRONMENT_MARKS = ["pyvenv.cfg", "conda-meta"];

export interface ProjectFiles {
  /** Relative paths, each folder before what it holds. */
  readonly folders: readonly string[];
  readonly files: readonly string[];
  /** The first thing left out because of the limits. */
  readonly leftOut?: string;
  /** The root's own entries in which anything is left out, for whatever reason but being a cache. */
  readonly partial: readonly string[];
}

function isPackage(folder: string): boolean {
  return /^[\p{L}_][\p{L}\d_]*$/u.test(basename(folder)) && existsSync(join(folder, "__init__.py"));
}

function topPackage(folder: string): string {
  return isPackage(folder) && isPackage(dirname(folder)) ? topPackage(dirname(folder)) : folder;
}

/**
 * The current folder if it is a project that holds the bot, as with `python src/bot.py` or `python -m app.bot`; else the
 * bot's own, or the whole package that it is in.
 */
export function projectRoot(bot: string, current: string): string {
  const path = relative(current, bot);
  const holdsBot = !path.startsWith("..") && !isAbsolute(path);
  const own = topPackage(dirname(bot));
  const isMarked = holdsBot && PROJECT_MARKS.some((mark) => existsSync(join(current, mark)));
  return isMarked || (isPackage(own) && dirname(own) === current) ? topPackage(current) : own;
}

/** A broken link or a folder that is not ours to read is of no use to the bot either. */
function entriesOf(folder: string): [name: string, stats: Stats][] {
  const attempt = <T>(read: () => T[]): T[] => {
    try {
      return read();
    } catch {
      return [];
    }
  };
  return attempt(() => readdirSync(folder).sort()).flatMap((name) =>
    attempt<[string, Stats]>(() => [[name, statSync(join(folder, name))]]),
  );
}

/** Nearest first, so that a bot in a crowded folder still gets what lies beside it. `skipped` is an absolute path. */
export function listProject(root: string, skipped?: string): ProjectFiles {
  const folders = ["."];
  const files: string[] = [];
  const seen = new Set<string>();
  let bytes = 0;
  let leftOut: string | undefined;
  const partial = new Set<string>();
  const omit = (path: string): unknown => partial.add(path.split(sep)[0] as string);
  for (const folder of folders) {
    for (const [name, stats] of entriesOf(join(root, folder))) {
      const path = join(folder, name);
      const identity = `${stats.dev}/${stats.ino}`;
      const isEnvironment = stats.isDirectory() && ENVIRONMENT_MARKS.some((mark) => existsSync(join(root, path, mark)));
      if (CACHES.has(name)) continue;
      if (NOT_THE_BOTS.has(name) || join(root, path) === skipped || isEnvironment || seen.has(identity)) omit(path);
      else if (folders.length + files.length >= COPY_LIMITS.entries) {
        // What has not been looked at yet is unknown, so none of it counts as whole.
        return { folders, files, leftOut: leftOut ?? path, partial: readdirSync(root) };
      } else if (stats.isDirectory()) {
        seen.add(identity);
        folders.push(path);
      } else if (stats.isFile() && bytes + stats.size > COPY_LIMITS.bytes) {
        leftOut ??= path;
        omit(path);
      } else if (stats.isFile()) {
        bytes += stats.size;
        files.push(path);
      }
    }
  }
  return { folders, files, leftOut, partial: [...partial] };
}

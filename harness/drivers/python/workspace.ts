import {
  constants,
  copyFileSync,
  existsSync,
  lstatSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  realpathSync,
  rmSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { basename, dirname, join, relative, sep } from "node:path";
import type { Driver, FileRead } from "../../run/driver.ts";
import { differs } from "../surroundings/differs.ts";
import { HARMLESS_ANSWERS } from "../surroundings/harmless-answers.ts";
import { listProject, projectRoot } from "./project-files.ts";
import type { Folders } from "./protocol.ts";
import { tradesOnlyOnWindows } from "./windows-only.ts";

/** The runner keeps these in its own folder: the copies of files outside the project, and a log. See `shadow.py`. */
const ELSEWHERE = "elsewhere";
const LOG = "files.jsonl";

function stamp(path: string): string {
  const { ino, size, mtimeNs, ctimeNs } = lstatSync(path, { bigint: true });
  return `${ino}/${size}/${mtimeNs}/${ctimeNs}`;
}

/**
 * A copy of the bot's project, in which it runs. Its modules and settings are where it expects them, whether it goes
 * by the current folder or by `__file__`, and what it writes never reaches the user's folder or the next run.
 */
export class Workspace {
  /** The user's own folder. */
  readonly project: string;
  readonly folders: Folders;
  /** For the bot's `tempfile`. */
  readonly temporaryFolder: string;
  readonly leftOut: string | undefined;
  private readonly wantedFolders = new Set<string>();
  /** By the path of each copy: its original, and its stamp when it was made. */
  private readonly copies = new Map<string, { readonly original: string; stamp?: string }>();

  constructor(bot: string, current: string, answers: readonly string[] = []) {
    const root = projectRoot(bot, current);
    this.project = root;
    const ownFolder = realpathSync(mkdtempSync(join(tmpdir(), "fillproof-python-")));
    const copy = join(ownFolder, "work", basename(root) || "root");
    const botCopy = join(copy, relative(root, bot));
    const { folders, files, leftOut, partial } = listProject(root, ownFolder);
    this.leftOut = leftOut;
    this.temporaryFolder = join(ownFolder, "tmp");
    this.folders = {
      bot: botCopy,
      ownFolder,
      workingFolder: copy,
      importFolders: [dirname(botCopy), copy],
      projectFolder: realpathSync(root),
      leftOut: partial,
      answers,
      expectsWindows: tradesOnlyOnWindows(root, files),
      harmlessAnswers: HARMLESS_ANSWERS,
    };

    const wanted = [this.temporaryFolder, dirname(copy), ...folders.map((path) => join(copy, path)), dirname(botCopy)];
    for (const folder of wanted) this.wantedFolders.add(folder);
    for (const path of files) this.copies.set(join(copy, path), { original: join(root, path) });
    this.copies.set(botCopy, { original: bot });
    // The bot may be used to being started from its own folder, or from the project's.
    for (const path of files.filter((file) => join(root, dirname(file)) === dirname(bot))) {
      const above = join(copy, basename(path));
      const isFree = !this.copies.has(above) && !this.wantedFolders.has(above);
      if (isFree && !path.endsWith(".py")) this.copies.set(above, { original: join(root, path) });
    }
  }

  /** Makes it as new. Only what the last run changed is copied again, so a large model costs nothing. */
  reset(): void {
    const intact = new Set<string>();
    this.prune(this.folders.ownFolder, intact);
    for (const folder of this.wantedFolders) if (!intact.has(folder)) mkdirSync(folder, { recursive: true });
    for (const [path, copy] of this.copies) {
      if (intact.has(path)) continue;
      try {
        copyFileSync(copy.original, path, constants.COPYFILE_FICLONE);
        copy.stamp = stamp(path);
      } catch (error) {
        // The bot could not have read it either.
        if (!["ENOENT", "EACCES", "EBUSY"].includes((error as NodeJS.ErrnoException).code ?? "")) throw error;
      }
    }
  }

  /** Adds to each run the user's own files that the bot read in it. */
  watching(run: Driver["run"]): Driver["run"] {
    return async (...given) => ({ ...(await run(...given)), filesRead: this.filesRead() });
  }

  private filesRead(): FileRead[] {
    const { ownFolder } = this.folders;
    const log = join(ownFolder, LOG);
    const lines = existsSync(log) ? readFileSync(log, "utf8").split("\n").slice(0, -1) : [];
    const noted = lines.map((line) => JSON.parse(line) as [kind: "moved" | "read" | "timed" | "changed", path: string]);
    const timed = new Set(noted.flatMap(([kind, path]) => (kind === "timed" ? path : [])));
    const isMoved = (path: string): boolean =>
      noted.some(([kind, moved]) => kind === "moved" && (path + sep).startsWith(moved + sep));
    return noted.flatMap(([kind, path]) => {
      if (kind !== "read") return [];
      const copy = this.copies.get(path);
      if (!copy && (path.startsWith(ownFolder) || !existsSync(path))) return [];
      const original = copy?.original ?? path;
      const place = copy ? path : join(ownFolder, ELSEWHERE, path.replace(/^(\w):/, "$1"));
      const isTimed = timed.has(path);
      const isTouched = copy ? this.isTouched(path) : isMoved(path);
      return { path: original, isTimed, isRewritten: isTouched && (isTimed || differs(original, place)) };
    });
  }

  /** Takes the copy's random path out of the bot's text, so that histories repeat. */
  readonly relativize = (text: string): string => {
    const { workingFolder, ownFolder } = this.folders;
    if (!text.includes(ownFolder)) return text;
    return text
      .replaceAll(join(ownFolder, ELSEWHERE), "")
      .replaceAll(workingFolder + sep, "")
      .replaceAll(workingFolder, ".")
      .replaceAll(ownFolder, "~");
  };

  remove(): void {
    rmSync(this.folders.ownFolder, { recursive: true, force: true, maxRetries: 3 });
  }

  private isTouched(copy: string): boolean {
    return !existsSync(copy) || this.copies.get(copy)?.stamp !== stamp(copy) || existsSync(`${copy}-wal`);
  }

  private prune(folder: string, intact: Set<string>): void {
    for (const entry of readdirSync(folder, { withFileTypes: true })) {
      const path = join(folder, entry.name);
      if (entry.isDirectory() ? this.wantedFolders.has(path) : this.copies.get(path)?.stamp === stamp(path)) {
        intact.add(path);
        if (entry.isDirectory()) this.prune(path, intact);
      } else rmSync(path, { recursive: true, force: true, maxRetries: 3 });
    }
  }
}

/**
 * The bot's changes to files outside `stateDir`, made on copies that last one run. Were `./state.json` really
 * written, the next run would find its signal already sent, and the live bot would find positions it never held.
 */
import {
  cpSync,
  existsSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readlinkSync,
  realpathSync,
  rmSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import type { Clock } from "../../../engine/ports/index.ts";
import type { FileRead } from "../../run/driver.ts";
import { StateDir } from "../../run/state-dir.ts";
import { differs } from "../surroundings/differs.ts";

const DEVICE = /^(\/dev\/(?!shm\/)|\/proc\/|\\\\\.\\)/;
const CODE = /[\\/]node_modules[\\/]|\.[cm]?[jt]s$/;
/** SQLite keeps part of a database in these. */
const DATABASE_PARTS = ["-wal", "-shm", "-journal"];
/** As Linux has it. Past this the links go round in a circle, which the real call then reports. */
const MOST_LINKS = 40;

function isWithin(path: string, folder: string): boolean {
  return (path + sep).startsWith(folder + sep);
}

function linkAt(path: string): string | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? readlinkSync(path) : undefined;
  } catch {
    // A file stands where a folder should, or the folder is not ours to search. The real call says which.
    return undefined;
  }
}

/** Each `to` method takes a path as the bot gave it, and gives the one to use in its place. */
export class ShadowFiles {
  private readonly copies = new StateDir();
  /** Files and whole folders that only their copies speak for. One with no copy has been deleted. */
  private readonly moved = new Set<string>();
  private readonly read = new Set<string>();
  private readonly timed = new Set<string>();
  /** When the bot last changed each file, on the run's clock. */
  private readonly changedAtMs = new Map<string, number>();
  private realCopies: string | undefined;

  constructor(
    private readonly stateDir: StateDir,
    private readonly clock: Pick<Clock, "wallMs">,
  ) {}

  /** The user's own files that the bot has read. */
  get filesRead(): FileRead[] {
    const paths = new Set([...this.read, ...this.timed].map((given) => this.original(given)));
    return [...paths]
      .filter((path) => !CODE.test(path) && !DEVICE.test(path) && existsSync(path) && !this.isInStateDir(path))
      .map((path) => {
        const isTimed = this.timed.has(path);
        return { path, isTimed, isRewritten: this.isMoved(path) && (isTimed || differs(path, this.copyOf(path))) };
      });
  }

  /** When the file was last changed, if that is not what the disk says. */
  readTime(given: string): number | undefined {
    const path = this.original(given);
    this.timed.add(path);
    return this.changedAtMs.get(path);
  }

  keepOwnTime(given: string): void {
    this.changedAtMs.delete(this.original(given));
  }

  noteRead(given: string): void {
    this.read.add(given);
  }

  toRead(given: string, followsLink = true): string {
    if (this.moved.size === 0 || DEVICE.test(given)) return given;
    const path = this.original(given, followsLink);
    if (this.isMoved(path)) return this.copyOf(path);
    // The name as given keeps the bot's error messages as they would be.
    return existsSync(given) && !this.isCopy(resolve(given)) && !this.isMoved(resolve(given)) ? given : path;
  }

  toChange(given: string, followsLink = true): string {
    if (DEVICE.test(given)) return given;
    const path = this.original(given, followsLink);
    this.changedAtMs.set(path, this.clock.wallMs());
    if (DEVICE.test(path) || this.isInStateDir(path)) return path;
    if (!this.isMoved(path)) this.move(path);
    return this.copyOf(path);
  }

  /** For the calls that act on a link itself, and not on what it leads to. */
  toReadLink(given: string): string {
    return this.toRead(given, false);
  }

  toChangeLink(given: string): string {
    return this.toChange(given, false);
  }

  toOpenDatabase(given: string): string {
    this.noteRead(given);
    const path = this.original(given);
    for (const part of DATABASE_PARTS) this.toChange(path + part);
    return this.toChange(path);
  }

  /** Moving a folder that is there already would copy all of it, and making it again changes nothing. */
  toMakeFolder(given: string): string {
    const path = this.toRead(given);
    return existsSync(path) ? path : this.toChange(given);
  }

  /** Its name is not known until it is made, and the bot goes by the path that it is given back. */
  toMakeTemporaryFolder(prefix: string): string {
    return join(this.stateDir.path, basename(prefix));
  }

  /** A folder in which something has moved is listed from its copy, filled up with blanks for the rest. */
  toList(given: string): string {
    if (this.moved.size === 0) return given;
    const path = this.original(given);
    if (this.isMoved(path) || ![...this.moved].some((moved) => dirname(moved) === path)) return this.toRead(given);
    for (const entry of readdirSync(path, { withFileTypes: true })) {
      const child = join(path, entry.name);
      if (this.moved.has(child)) continue;
      if (entry.isDirectory()) mkdirSync(this.copyOf(child), { recursive: true });
      else if (!existsSync(this.copyOf(child))) writeFileSync(this.copyOf(child), "");
    }
    return this.copyOf(path);
  }

  remove(): void {
    this.copies.remove();
  }

  private move(path: string): void {
    if (!existsSync(dirname(path)) && dirname(path) !== path) {
      this.move(dirname(path));
      return;
    }
    const copy = this.copyOf(path);
    mkdirSync(dirname(copy), { recursive: true });
    const link = linkAt(path);
    // Below a folder, a link that was copied as a link would lead `cp` and `rm` back to the real file.
    const filter = (source: string): boolean => !this.moved.has(source) && existsSync(source);
    if (link !== undefined) {
      rmSync(copy, { force: true });
      symlinkSync(link, copy);
    } else if (existsSync(path)) cpSync(path, copy, { recursive: true, dereference: true, filter });
    this.moved.add(path);
  }

  private isMoved(path: string): boolean {
    return this.moved.has(path) || (dirname(path) !== path && this.isMoved(dirname(path)));
  }

  private isInStateDir(path: string): boolean {
    return isWithin(path, realpathSync.native(this.stateDir.path));
  }

  private isCopy(path: string): boolean {
    return this.realCopies !== undefined && isWithin(path, this.realCopies);
  }

  private copyOf(path: string): string {
    this.realCopies ??= realpathSync.native(this.copies.path);
    return join(this.realCopies, path.replace(/^(\w):/, "$1"));
  }

  /** One name for a file, whether or not it exists, through whatever links lead to it: the real ones and the bot's own. */
  private original(given: string, followsLink = true, links = 0): string {
    let path = resolve(given);
    // The bot may have learnt a copy's path, as from `realpath`.
    if (this.isCopy(path)) path = resolve(path.slice(this.realCopies?.length).replace(/^\\(\w)/, "$1:") || sep);
    if (dirname(path) === path) return path;
    const folder = this.original(dirname(path), true, links);
    path = join(folder, basename(path));
    const link = followsLink && links < MOST_LINKS ? linkAt(this.isMoved(path) ? this.copyOf(path) : path) : undefined;
    return link === undefined ? path : this.original(resolve(folder, link), true, links + 1);
  }
}

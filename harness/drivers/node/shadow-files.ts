/**
 * The bot's changes to files outside `stateDir`, made on copies that last one run. Were `./state.json` really
 * written, the next run would find its signal already sent, and the live bot would find positions it never held.
 */
import { cpSync, existsSync, mkdirSync, readdirSync, realpathSync, writeFileSync } from "node:fs";
import { basename, dirname, join, resolve, sep } from "node:path";
import { StateDir } from "../../run/state-dir.ts";

const DEVICE = /^(\/dev\/|\\\\\.\\)/;

function isWithin(path: string, folder: string): boolean {
  return (path + sep).startsWith(folder + sep);
}

/** One name for a file, whatever links lead to it and whether or not it exists. */
function canonical(path: string): string {
  if (existsSync(path)) return realpathSync.native(path);
  return dirname(path) === path ? path : join(canonical(dirname(path)), basename(path));
}

/** Each method takes a path as the bot gave it, and gives the one to use in its place. */
export class ShadowFiles {
  private readonly copies = new StateDir();
  /** Files and whole folders that only their copies speak for. One with no copy has been deleted. */
  private readonly moved = new Set<string>();

  constructor(private readonly stateDir: StateDir) {}

  get isEmpty(): boolean {
    return this.moved.size === 0;
  }

  toRead(given: string): string {
    const path = this.original(given);
    if (this.isMoved(path)) return this.copyOf(path);
    return this.isCopy(given) ? path : given;
  }

  toChange(given: string): string {
    const path = this.original(given);
    if (DEVICE.test(given) || isWithin(path, canonical(this.stateDir.path))) return given;
    if (!this.isMoved(path)) this.move(path);
    return this.copyOf(path);
  }

  /** Moving a folder that is there already would copy all of it, and making it again changes nothing. */
  toMakeFolder(given: string): string {
    const path = this.toRead(given);
    return existsSync(path) ? path : this.toChange(given);
  }

  /** A folder in which something has moved is listed from its copy, filled up with blanks for the rest. */
  toList(given: string): string {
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
    // A link that was copied as a link would lead back to the real file.
    if (existsSync(path))
      cpSync(path, copy, { recursive: true, dereference: true, filter: (source) => !this.moved.has(source) });
    this.moved.add(path);
  }

  private isMoved(path: string): boolean {
    return this.moved.has(path) || (dirname(path) !== path && this.isMoved(dirname(path)));
  }

  private isCopy(path: string): boolean {
    return !this.isEmpty && isWithin(resolve(path), canonical(this.copies.path));
  }

  private copyOf(path: string): string {
    return join(canonical(this.copies.path), path.replace(/^(\w):/, "$1"));
  }

  /** The bot may have learnt a copy's path, from `realpath` or `mkdtemp`. */
  private original(given: string): string {
    const path = canonical(resolve(given));
    if (!this.isCopy(path)) return path;
    return resolve(path.slice(canonical(this.copies.path).length).replace(/^\\(\w)/, "$1:") || sep);
  }
}

import { InputError } from "../input-error.ts";
import { LIMITS } from "../limits.ts";

export type Path = readonly (string | number)[];

export interface Mistake {
  readonly path: Path;
  readonly message: string;
  /** The key is wrong, not its value. */
  readonly inKey?: boolean;
}

/** Takes note of a mistake, so that reading can go on and report them all at once. */
export type Complain = (path: Path, message: string, inKey?: boolean) => void;

export interface Place {
  readonly line: number;
  readonly column: number;
}

/** Plain data, and the way back from a part of it to where it was written. */
export interface Document {
  readonly value: unknown;
  /** Left out for data that came from code. */
  readonly file?: string;
  locate?(path: Path, inKey?: boolean): Place;
  /** What the YAML itself got wrong without becoming unreadable. */
  readonly mistakes?: readonly Mistake[];
}

function formatPath(path: Path): string {
  const text = path.map((step) => (typeof step === "number" ? `[${step}]` : `.${step.slice(0, 60)}`)).join("");
  return text.replace(/^\./, "").replace(/[\p{Cc}\p{Cf}]/gu, "?");
}

/** One line for each distinct mistake, in the order of the file. */
function describeMistakes(document: Document, mistakes: readonly Mistake[]): string[] {
  const distinct = new Map<string, Mistake>();
  for (const mistake of mistakes) {
    const subject = formatPath(mistake.inKey ? mistake.path.slice(0, -1) : mistake.path);
    distinct.set(subject ? `${subject}: ${mistake.message}` : mistake.message, mistake);
  }
  const lines = [...distinct]
    .slice(0, LIMITS.mistakesShown)
    .map(([text, { path, inKey }]) => ({ text, place: document.locate?.(path, inKey) }))
    .sort(({ place: a }, { place: b }) => (a && b ? a.line - b.line || a.column - b.column : 0))
    .map(({ text, place }) => (place ? `${document.file}:${place.line}:${place.column}: ${text}` : text));
  if (distinct.size > lines.length) lines.push(`... and ${distinct.size - lines.length} more mistakes.`);
  return lines;
}

/** Runs `read`, and throws every mistake that it complains of as one error. */
export function readDocument<T>(document: Document, read: (complain: Complain) => T | undefined): T {
  const mistakes = [...(document.mistakes ?? [])];
  const result = read((path, message, inKey) => mistakes.push({ path, message, inKey }));
  if (mistakes.length > 0 || result === undefined)
    throw new InputError(describeMistakes(document, mistakes).join("\n"));
  return result;
}

/** Maps every item even if some are bad input, and then throws all their errors as one. */
export function mapAll<Item, Result>(items: readonly Item[], read: (item: Item) => Result): Result[] {
  const messages: string[] = [];
  const results: Result[] = [];
  for (const item of items) {
    try {
      results.push(read(item));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      messages.push(error.message);
    }
  }
  if (messages.length > 0) throw new InputError(messages.join("\n"));
  return results;
}

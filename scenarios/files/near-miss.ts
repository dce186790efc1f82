import { distance } from "fastest-levenshtein";

const MAX_LISTED = 12;
const LONGEST_QUOTE = 60;

/** What traders and other tools call things that have another name here, folded. */
const SYNONYMS = new Map(
  Object.entries({
    sl: ["stoploss"],
    tp: ["takeprofit"],
    action: ["side", "direction"],
    volume: ["lot", "lots", "size", "quantity", "qty"],
    slippage: ["deviation"],
    at: ["time"],
    buy: ["long"],
    sell: ["short"],
    chance: ["probability"],
    for: ["duration"],
    code: ["retcode"],
    "slow-response": ["latency", "delay"],
    XAUUSD: ["gold"],
  }).flatMap(([ours, theirs]) => theirs.map((word) => [word, ours] as const)),
);

/** What is left of a key or keyword once letter case and word separators are set aside. */
export function fold(word: string): string {
  return word.toLowerCase().replace(/[-_ ]/g, "");
}

/** A user's value as it appears in a message: short, on one line, and with no control characters. */
export function quote(value: unknown): string {
  if (Array.isArray(value)) return "a list";
  if (typeof value === "object" && value !== null) return "a map";
  const text = String(value);
  const short = text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text;
  return JSON.stringify(short).replace(/[\p{Cc}\p{Cf}\u00a0]/gu, (mark) => `\\u{${mark.codePointAt(0)?.toString(16)}}`);
}

function sorted(word: string): string {
  return [...word].sort().join("");
}

export function nearest(word: string, known: readonly string[]): string | undefined {
  const folded = fold(word.slice(0, LONGEST_QUOTE));
  const synonym = SYNONYMS.get(folded);
  if (synonym !== undefined && known.includes(synonym)) return synonym;
  const letters = sorted(folded);
  let best: string | undefined;
  let least = Math.max(2, Math.floor(folded.length / 3)) + 1;
  for (const candidate of known) {
    const other = fold(candidate);
    // Letters in the wrong order are one slip, though they count as two edits.
    const isShuffle = other !== folded && other.length === folded.length && sorted(other) === letters;
    const edits = isShuffle ? 0.5 : distance(folded, other);
    if (edits < least && edits < Math.max(folded.length, 2)) [best, least] = [candidate, edits];
  }
  if (best !== undefined || folded.length < 3) return best;
  return known.find((other) => other.length > 2 && (fold(other).startsWith(folded) || folded.startsWith(fold(other))));
}

/** A sentence that offers the nearest known word, or failing that lists them. */
export function suggest(word: string, known: readonly string[]): string {
  const near = nearest(word, known);
  if (near !== undefined) return `Did you mean ${quote(near)}?`;
  if (known.length === 0) return "There are none to choose from.";
  const more = known.length > MAX_LISTED * 3 ? ` and ${known.length - MAX_LISTED} more` : "";
  return `Use one of: ${(more ? known.slice(0, MAX_LISTED) : known).join(", ")}${more}.`;
}

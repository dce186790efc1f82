/** Keeps names, comments and bot output as text, whatever they hold. */

/**
 * Controls (escape sequences start with one), format characters (bidi overrides, invisible marks), line
 * separators, and what XML cannot carry. The joiners stay, since Persian and emoji are spelt with them.
 */
const UNPRINTABLE = /(?![\u200c\u200d])[\p{Cc}\p{Cf}\p{Zl}\p{Zp}\p{Cs}\ufffe\uffff]/gu;
const NAMED: Readonly<Record<string, string>> = { "\n": "\\n", "\r": "\\r", "\t": "\\t" };

/** One line, with each unprintable character spelt out as an escape. */
export function plain(text: string): string {
  return text.replace(UNPRINTABLE, (character) => NAMED[character] ?? `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/**
 * CI runners obey lines of a log: GitHub those that start with `::`, and GitHub, Azure and TeamCity any
 * that hold `##[`, `##vso[` or `##teamcity[`. Apply it to whole lines, as wrapping decides what starts one.
 */
export function disarm(line: string): string {
  return line.replace(/^(\s*):(?=:)/, "$1:\\").replace(/##(?=(?:vso|teamcity)?\[)/gi, "##\\");
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${text.slice(0, length - 1).replace(/[\ud800-\udbff]$/, "")}…`;
}

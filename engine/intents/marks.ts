/** The marks by which a request is known again: its key at a gateway, and its tag in the broker's comment. */

/** Brokers cut comments to as few as 16 characters, and some append to them. */
export const TAG_LENGTH = 15;

/** 62 bits of the text as 12 letters and digits. It is not for secrecy. */
export function digest(text: string): string {
  let first = 0xdeadbeef;
  let second = 0x41c6ce57;
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    first = Math.imul(first ^ code, 0x9e3779b1);
    first ^= first >>> 15;
    second = Math.imul(second ^ code, 0x5f356495);
    second ^= second >>> 13;
  }
  return sixDigits(first ^ Math.imul(second, 0x85ebca6b)) + sixDigits(second ^ Math.imul(first, 0xc2b2ae35));
}

function sixDigits(hash: number): string {
  return (hash >>> 1).toString(36).padStart(6, "0");
}

export function tagOf(intentId: string, ordinal: number): string {
  return digest(intentId) + ordinal.toString(36).padStart(3, "0");
}

/** What a tag was made from. Undefined for a comment that is not one. */
export function untag(tag: string): { readonly digest: string; readonly ordinal: number } | undefined {
  const [, digest, ordinal] = /^([0-9a-z]{12})0([01][0-9a-z])$/.exec(tag) ?? [];
  return digest && ordinal && ordinal !== "00" ? { digest, ordinal: Number.parseInt(ordinal, 36) } : undefined;
}

export function keyOf(intentId: string, ordinal: number): string {
  return `${intentId}:g${ordinal}`;
}

/** The engine's own follow-up intents take their cause's id and one of these, which callers may not use. */
export const CLOSE_SUFFIX = "/auto-close";
export const REAPPLY_SUFFIX = "/auto-reapply";
export const DERIVED_SUFFIXES = [CLOSE_SUFFIX, REAPPLY_SUFFIX];

/** The id of the engine's own modify that puts an intent's levels back, for the first time or a later one. */
export function reapplyId(cause: string, count: number): string {
  return `${cause}${count > 1 ? `#${count}` : ""}${REAPPLY_SUFFIX}`;
}

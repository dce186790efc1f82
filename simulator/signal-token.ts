import type { Tags, TradeOptions } from "../engine/ports/index.ts";

const WORD = /[\p{L}\p{N}]/u;

function isWordAt(text: string, index: number): boolean {
  const code = text.charCodeAt(index);
  if (code > 127) return WORD.test(text.charAt(index));
  return (code >= 48 && code <= 57) || (code >= 65 && code <= 90) || (code >= 97 && code <= 122);
}

/**
 * The signal ids known so far, and the rule by which a request names one: the id stands in its key, client id
 * or comment with no letter or digit on either side. So `s1` is in `fp-s1.0` but not in `s10`. The longest id
 * wins, so that `s1-2` is not taken for `s1`. A search costs the same however many ids are known.
 */
export class SignalTokens {
  private readonly ids = new Set<string>();
  private longest = 0;

  add(id: string): void {
    this.ids.add(id);
    this.longest = Math.max(this.longest, id.length);
  }

  /** Among ids of one length, the key's comes first, then the client id's, then the comment's. */
  find(body: Tags, options?: TradeOptions): string | undefined {
    const found = this.longer(body.comment, this.longer(body.clientId, this.longer(options?.key, "")));
    return found === "" ? undefined : found;
  }

  private longer(text: string | undefined, best: string): string {
    if (text === undefined) return best;
    let found = best;
    for (let start = 0; start + found.length < text.length; start++) {
      if (isWordAt(text, start - 1)) continue;
      for (let end = Math.min(text.length, start + this.longest); end - start > found.length; end--) {
        if (isWordAt(text, end)) continue;
        const token = text.slice(start, end);
        if (this.ids.has(token)) found = token;
      }
    }
    return found;
  }
}

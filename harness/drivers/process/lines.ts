import type { Readable } from "node:stream";

/** What a line holds past this is dropped, so that a process which never ends its line cannot use up our memory. */
const MAX_LINE_CHARACTERS = 1_000_000;

/**
 * The lines of a stream, until it ends or is destroyed. `node:readline` has no bound on a line, and newer versions
 * of it also break at U+2028, which JSON allows inside a string.
 */
export async function* linesOf(input: Readable): AsyncGenerator<string> {
  const decoder = new TextDecoder();
  let line = "";
  try {
    for await (const chunk of input) {
      for (const [index, piece] of decoder.decode(chunk, { stream: true }).split("\n").entries()) {
        if (index > 0) {
          yield line.replace(/\r$/, "");
          line = "";
        }
        line += piece.slice(0, MAX_LINE_CHARACTERS - line.length);
      }
    }
  } catch {
    // The pipe was destroyed, after the process's end.
  }
  if (line) yield line;
}

import { isUtf8 } from "node:buffer";
import { CST, Lexer, LineCounter, parseAllDocuments, type YAMLError } from "yaml";
import { InputError } from "../input-error.ts";
import { LIMITS } from "../limits.ts";
import type { Document, Place } from "./mistake.ts";
import { readBytes, shownPath } from "./read-bytes.ts";
import { YamlTree } from "./yaml-tree.ts";

const ADVICE: Partial<Record<YAMLError["code"], string>> = {
  BLOCK_AS_IMPLICIT_KEY: 'Check the indentation, and put text that holds ": " in quotes.',
  BAD_DQ_ESCAPE: "Put text with backslashes, such as a Windows path, in single quotes.",
  RESOURCE_EXHAUSTION: `Maps and lists may be nested at most ${LIMITS.depth} deep.`,
};

/** What breaks YAML in a way that the parser's own message does not name. */
const SUSPECTS = [
  [/(?<=^|: ?|- ?|\n {0,40})\u00a0/, "This is a no-break space, as text copied from a web page has. Type a plain one."],
  [/^ {0,40}```/m, "This is a Markdown fence. Remove it."],
  [/^[ \t]{0,40}\/\//m, 'A comment starts with "#", not "//".'],
  [/(?<=:\n {0,40})\t(?=\s*[-\w])/, "This line is indented with a tab. Indent with spaces."],
] as const;

function hasTooManyTokens(text: string): boolean {
  if (text.length <= LIMITS.fileTokens) return false;
  let tokens = 0;
  for (const token of new Lexer().lex(text)) {
    const isWritten = token !== CST.SCALAR && CST.tokenType(token) !== "space";
    if (isWritten && ++tokens > LIMITS.fileTokens) return true;
  }
  return false;
}

export function readYamlFile(path: string): Document[] {
  return readYaml(readBytes(path, LIMITS.fileBytes), shownPath(path));
}

/** The documents of a YAML or JSON text, less the empty ones. `file` is what messages call it. */
export function readYaml(bytes: Buffer, file: string): Document[] {
  if (!isUtf8(bytes) || bytes.includes(0)) {
    throw new InputError(`${file}:1:1: This is not UTF-8 text. Save the file with the encoding UTF-8.`);
  }
  const text = new TextDecoder().decode(bytes).replace(/\r\n?/g, "\n");
  if (hasTooManyTokens(text)) {
    const limit = `the limit of ${LIMITS.fileTokens} keys, values, marks and lines`;
    throw new InputError(`${file}:1:1: The file is over ${limit}. Split it, or use "repeat" or a tick file.`);
  }
  const lineCounter = new LineCounter();
  const placeOf = (offset: number): Place => {
    const { line, col } = lineCounter.linePos(offset);
    return { line, column: col };
  };
  const at = (offset: number): string => `${file}:${placeOf(offset).line}:${placeOf(offset).column}`;
  // The library's own check for repeated keys is quadratic; the tree makes a linear one.
  const options = { lineCounter, prettyErrors: false, uniqueKeys: false };
  const parsed = parseAllDocuments(text, options);

  const errors = parsed.flatMap((document) => document.errors).slice(0, LIMITS.mistakesShown);
  if (errors.length > 0) {
    const lines = errors.map(({ pos, message, code }) => {
      const cause = message.slice(0, 200).replace(/\p{Cc}/gu, " ");
      return `${at(pos[0])}: Not valid YAML: ${cause}. ${ADVICE[code] ?? "Check the indentation, brackets and quotes."}`;
    });
    const causes = SUSPECTS.flatMap(([pattern, message]) => {
      const offset = text.search(pattern);
      return offset < 0 ? [] : `${at(offset)}: ${message}`;
    });
    throw new InputError([...new Set([...causes, ...lines])].join("\n"));
  }

  return parsed
    .map(({ contents }): Document => {
      const tree = new YamlTree(contents, (offset, message) => new InputError(`${at(offset)}: ${message}`));
      const { value, mistakes } = tree;
      return { value, mistakes, file, locate: (steps, inKey) => placeOf(tree.offsetOf(steps, inKey)) };
    })
    .filter(({ value }) => value !== null);
}

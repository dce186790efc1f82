import { SCALAR_NAMES } from "../../runtime/values/scalars.ts";
import type { Token } from "../lexer/token.ts";

export const TYPE_KEYWORDS: ReadonlySet<string> = new Set([...SCALAR_NAMES, "void", "unsigned"]);

export const KEYWORDS: ReadonlySet<string> = new Set([
  ...TYPE_KEYWORDS,
  ...`break case class const continue default delete do dynamic_cast else enum extern false for if input interface
      namespace new operator private protected public return sinput sizeof static struct switch template this true
      typedef typename union virtual while`.split(/\s+/),
]);

const INTRODUCES_TYPE = new Set(["class", "struct", "union", "interface", "enum", "typename"]);

/** `(a) - b`, `a * b;` and `a < b > (c)` each mean one thing if `a` is a type or template and another if not. */
export interface KnownNames {
  readonly types: ReadonlySet<string>;
  readonly templates: ReadonlySet<string>;
}

/** Looks through the whole program first, since a function may use a type that is declared further down. */
export function findKnownNames(tokens: readonly Token[], builtInTypes: Iterable<string>): KnownNames {
  const types = new Set([...TYPE_KEYWORDS, ...builtInTypes]);
  const templates = new Set(["matrix", "vector"]);
  let awaiting: "typedef" | "template" | undefined;
  for (const [index, token] of tokens.entries()) {
    const previous = tokens[index - 1]?.text ?? "";
    const next = tokens[index + 1]?.text ?? "";
    if (token.text === "typedef" || token.text === "template") awaiting = token.text;
    if (token.kind !== "word" || KEYWORDS.has(token.text)) continue;
    if (INTRODUCES_TYPE.has(previous)) types.add(token.text);
    if (awaiting === "typedef" && next === ")") {
      types.add(token.text);
      awaiting = undefined;
    }
    if (awaiting === "template" && (next === "(" || (INTRODUCES_TYPE.has(previous) && previous !== "typename"))) {
      templates.add(token.text);
      awaiting = undefined;
    }
  }
  return { types, templates };
}

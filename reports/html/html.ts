import { escapeMarkup } from "../text/markup.ts";

/** Markup that is ours. Any other value is escaped on its way into a template. */
export class Html {
  readonly source: string;

  constructor(source: string) {
    this.source = source;
  }
}

type Part = Html | string | number | false | undefined | readonly Part[];

function sourceOf(part: Part): string {
  if (part instanceof Html) return part.source;
  if (part === false || part === undefined) return "";
  return typeof part === "object" ? part.map(sourceOf).join("") : escapeMarkup(String(part));
}

/** A line break in a template, with the indent after it, is for the reader of the code and is dropped. */
export function html(strings: TemplateStringsArray, ...parts: readonly Part[]): Html {
  return new Html(strings.map((text, index) => text.replace(/\n\s*/g, "") + sourceOf(parts[index])).join(""));
}

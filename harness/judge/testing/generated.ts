import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect } from "vitest";

export function table(header: readonly string[], rows: readonly (readonly string[])[]): string {
  return [header, header.map(() => "---"), ...rows].map((cells) => `| ${cells.join(" | ")} |`).join("\n");
}

/** Holds what stands between a page's `<!-- NAME -->` and `<!-- /NAME -->` marks to the given text. */
export async function expectSections(page: string, sections: Record<string, string>): Promise<void> {
  const path = fileURLToPath(new URL(`../../../docs/${page}`, import.meta.url));
  let text = readFileSync(path, "utf8");
  for (const [name, content] of Object.entries(sections)) {
    const marked = new RegExp(`<!-- ${name} -->[^]*<!-- /${name} -->`);
    expect(text).toMatch(marked);
    text = text.replace(marked, () => `<!-- ${name} -->\n${content}\n<!-- /${name} -->`);
  }
  await expect(text).toMatchFileSnapshot(path);
}

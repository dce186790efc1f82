/** Whatever an entry exports is kept for good, so a name gets there only by way of docs/api.md. */
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../scenarios/package-path.ts";

const read = (path) => readFileSync(packagePath(path), "utf8");

const ENTRIES = Object.entries(JSON.parse(read("package.json")).exports)
  .filter(([, built]) => built.endsWith(".js"))
  .map(([entry, built]) => [entry.replace(".", "fillproof"), built.replace(/^\.\/dist\/(.*)\.js$/, "$1.ts")]);

/** Types too, which importing the module would not show. An `export *` comes out as the name `*`. */
function exportedBy(source) {
  const statements = source.matchAll(
    /^export (?:type )?(?:\{([^}]*)\}|(?:async |function |const |class |interface )*(\S+?)\b|(\*))/gm,
  );
  return [...statements].flatMap(([, list, ...single]) =>
    list === undefined ? single.filter(Boolean) : list.match(/\w+(?=\s*(,|$))/g),
  );
}

function listedUnder(heading) {
  const section = read("docs/api.md")
    .split(/^## /m)
    .find((text) => text.startsWith(`${heading}\n`));
  return [...section.matchAll(/^\| (`[^|]*)\|/gm)].flatMap(([, names]) => names.match(/\w+/g));
}

test.each(ENTRIES)("%s exports the names that the page lists, and no others", (entry, file) => {
  expect(exportedBy(read(file)).sort()).toEqual(listedUnder(entry).sort());
});

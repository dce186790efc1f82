import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { packagePath } from "../scenarios/package-path.ts";
import { CAUSES } from "./story/diagnosis/causes.ts";

test("docs/reports.md lists every cause by its name and title, and no other", () => {
  const [, section] = readFileSync(packagePath("docs/reports.md"), "utf8").split("### Causes");
  const rows = [...section.matchAll(/^\| `(.+)` \| (.+) \|$/gm)].map(([, name, title]) => [name, title]);
  expect(rows).toEqual(Object.entries(CAUSES).map(([name, { title }]) => [name, title]));
});

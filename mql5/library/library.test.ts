import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { loadProgram } from "../index.ts";
import { run } from "../testing/run.ts";

const pathOf = (name) => fileURLToPath(new URL(name, import.meta.url));
const headers = readdirSync(pathOf("Include"), { recursive: true }).filter((name) => name.endsWith(".mqh"));

// As the main file, since a library's functions are checked only where they are called.
test.each(headers)("every function of %s compiles", (header) => {
  const text = readFileSync(pathOf(`Include/${header}`), "utf8");
  expect(() => loadProgram("header.mq5", { text })).not.toThrow();
});

test.each([
  ["arrays", {}],
  ["objects", {}],
  ["averages", {}],
  ["indicators", {}],
  ["dashboard", {}],
  ["trade", { account: "hedging" }],
  ["trade", { account: "netting" }],
])("the expectations of %s.mq5 hold on the venue %j", (name, venue) => {
  const { printed, outcome } = run(loadProgram(pathOf(`tests/${name}.mq5`)), { venue, forMs: 300_000 });
  expect({ printed, outcome }).toEqual({ printed: ["finished"], outcome: { kind: "finished" } });
});

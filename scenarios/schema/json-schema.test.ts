import { readFileSync } from "node:fs";
import Ajv from "ajv";
import fc from "fast-check";
import { expect, it } from "vitest";
import { parse, parseAllDocuments } from "yaml";
import { FOREIGN_KEY } from "../files/own-keys.ts";
import { PACKS } from "../packs.ts";
import { filesOf } from "../targets.ts";
import { scenarios } from "../testing/scenarios.ts";
import { config } from "./config.ts";
import { PIECE, scenario, when } from "./scenario.ts";

const header = (title: string) => ({
  $schema: "http://json-schema.org/draft-07/schema#",
  title,
  patternProperties: { [FOREIGN_KEY.source]: {} },
});

const keys = Object.fromEntries(Object.entries(PIECE).map(([key, { json }]) => [key, json]));
const references = Object.fromEntries(Object.keys(PIECE).map((key) => [key, { $ref: `#/definitions/${key}` }]));
const piece = { type: "object", properties: references, additionalProperties: false };

const scenarioSchema = {
  ...header("fillproof scenario"),
  ...scenario.json,
  properties: { ...scenario.json.properties, ...references },
  definitions: {
    ...keys,
    piece,
    case: { ...piece, properties: { when: when.json, ...references }, required: ["when"] },
  },
};
const configSchema = { ...header("fillproof config"), ...config.json };

const text = (schema: object) => `${JSON.stringify(schema, null, 2)}\n`;
const compile = (schema: object) => new Ajv({ allowUnionTypes: true }).compile(JSON.parse(text(schema)));

it("keeps the published schemas current", async () => {
  await expect(text(scenarioSchema)).toMatchFileSnapshot("../../schemas/scenario.schema.json");
  await expect(text(configSchema)).toMatchFileSnapshot("../../schemas/config.schema.json");
});

it("shows editors no mistake in a sound scenario", () => {
  const isValid = compile(scenarioSchema);
  const files = PACKS.flatMap(({ name }) => filesOf(name));
  const bundled = files.flatMap(({ path, derive }) =>
    derive ? [derive()] : parseAllDocuments(readFileSync(path, "utf8")).map((one) => one.toJS()),
  );
  for (const sound of [...bundled, ...fc.sample(scenarios, { seed: 1, numRuns: 100 })]) {
    expect(isValid(sound) || isValid.errors, sound.name).toBe(true);
  }
});

it("shows editors the common mistakes", () => {
  const isValid = compile(scenarioSchema);
  const mistakes = [
    "settle: 5",
    "vneue: {}",
    "faults: [{ kind: lost }]",
    "faults: [{ kind: refused, delay: 1s }]",
    "matrix: { v: { a: { venue: { account: neting } } } }",
    "cases: [{ settle: 1s }]",
  ];
  expect(mistakes.filter((line) => isValid(parse(`name: a\n${line}`)))).toEqual([]);
  const isConfig = compile(configSchema);
  expect([isConfig({ bot: "a.ts", tolerance: "5%", "x-mine": 1 }), isConfig({ driver: "fake" })]).toEqual([
    true,
    false,
  ]);
});

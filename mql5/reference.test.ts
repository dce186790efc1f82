import { test } from "vitest";
import { expectSections } from "../harness/judge/testing/generated.ts";
import { PRELUDE, SECTIONS } from "./runtime/builtins/catalogue.ts";

const listOf = (names) => [...new Set(names)].map((name) => `\`${name}\``).join(", ");

function describe({ title, remark, functions, properties = [] }) {
  const names = (isSupported) =>
    functions.filter((builtIn) => builtIn.isSupported === isSupported).map(({ name }) => name);
  const missing = [...names(false), ...properties.flatMap(({ unsupported }) => unsupported)];
  const paragraphs = [
    `## ${title}`,
    remark,
    listOf(names(true).sort()),
    missing.length > 0 && `**Not supported:** ${listOf(missing.sort())}`,
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

test("the reference page is current", async () => {
  const types = [
    "## Types, constants and variables",
    `Structures: ${listOf(PRELUDE.structs.keys())}`,
    `Predefined variables: ${listOf(PRELUDE.variables.keys())}`,
    `There are ${PRELUDE.constants.size} constants, with these enumerations among them: ${listOf([...PRELUDE.enums.keys()].sort())}`,
    `**Not supported:** ${listOf(PRELUDE.unsupportedTypes)}`,
  ];
  await expectSections("mql5-reference.md", { "built-ins": [...SECTIONS.map(describe), ...types].join("\n\n") });
});

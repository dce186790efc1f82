/** The one table of built-in names. The compiler's prelude and the reference page are both made from it. */
import type { Prelude } from "../../compiler/prelude.ts";
import { COMPUTING_ENUMS } from "../constants/computing-enums.ts";
import { DRAWING_ENUMS } from "../constants/drawing-enums.ts";
import { GENERAL_ENUMS } from "../constants/general-enums.ts";
import { PLAIN_CONSTANTS } from "../constants/plain-constants.ts";
import { SERVICES_ENUMS } from "../constants/services-enums.ts";
import { STRUCTS, UNSUPPORTED_TYPES } from "../constants/structs.ts";
import { TRADE_ENUMS } from "../constants/trade-enums.ts";
import type { Long } from "../values/long.ts";
import { ARRAYS } from "./arrays.ts";
import { CHART_OBJECTS } from "./chart-objects.ts";
import { CHARTS } from "./charts.ts";
import { CLOCKS } from "./clocks.ts";
import { CONVERSIONS } from "./conversions.ts";
import type { Section } from "./define.ts";
import { ENVIRONMENT, HIDDEN_FUNCTIONS, OLD_PROPERTY_NAMES, PREDEFINED_VARIABLES } from "./environment.ts";
import { FILE_CONTENTS } from "./file-contents.ts";
import { FOLDERS } from "./folders.ts";
import { GLOBAL_VARIABLES } from "./global-variables.ts";
import { INDICATORS } from "./indicators.ts";
import { LISTS } from "./lists.ts";
import { MARKET } from "./market.ts";
import { MATHS } from "./maths.ts";
import { PROGRAM } from "./program.ts";
import { REQUESTS } from "./requests.ts";
import { SERIES } from "./series.ts";
import { CALENDAR, NETWORK, OTHER_SERVICES, TESTER } from "./services.ts";
import { STRINGS } from "./strings.ts";

export const SECTIONS: readonly Section[] = [
  ...[REQUESTS, LISTS, ENVIRONMENT, MARKET, SERIES, INDICATORS, PROGRAM, CLOCKS],
  ...[MATHS, STRINGS, CONVERSIONS, ARRAYS, GLOBAL_VARIABLES, FILE_CONTENTS, FOLDERS],
  ...[CHARTS, CHART_OBJECTS, NETWORK, CALENDAR, TESTER, OTHER_SERVICES],
];

const BUILT_INS = [...SECTIONS.flatMap((section) => section.functions), ...HIDDEN_FUNCTIONS];

export const IMPLEMENTATIONS = BUILT_INS.map((builtIn) => builtIn.run);

const ENUMS = new Map([
  ...Object.entries({ ...TRADE_ENUMS, ...GENERAL_ENUMS, ...DRAWING_ENUMS, ...SERVICES_ENUMS, ...COMPUTING_ENUMS }),
  ...SECTIONS.flatMap((section) => section.properties ?? []).map(({ name, members }) => [name, members] as const),
]);

function collectFunctions(): Prelude["functions"] {
  const functions = new Map<string, { signature: string; index: number }[]>();
  for (const [index, { name, signature }] of BUILT_INS.entries()) {
    functions.set(name, [...(functions.get(name) ?? []), { signature, index }]);
  }
  return functions;
}

function collectConstants(): Prelude["constants"] {
  const constants = new Map<string, { type: string; value: Long }>();
  for (const [type, entries] of [...ENUMS, ...Object.entries(PLAIN_CONSTANTS)]) {
    for (const [name, value] of entries) constants.set(name, { type, value });
  }
  for (const [old, name] of Object.entries(OLD_PROPERTY_NAMES)) {
    const constant = constants.get(name);
    if (constant) constants.set(old, constant);
  }
  return constants;
}

export const PRELUDE: Prelude = {
  functions: collectFunctions(),
  variables: new Map(Object.entries(PREDEFINED_VARIABLES)),
  constants: collectConstants(),
  enums: ENUMS,
  structs: new Map(Object.entries(STRUCTS).map(([name, members]) => [name, `struct ${name} { ${members} };`])),
  unsupportedTypes: UNSUPPORTED_TYPES,
};

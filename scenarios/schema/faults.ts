import { type CATALOGUE, FAULT_KINDS } from "../../simulator/faults/catalogue.ts";
import type { Aim, Fault, FaultDescription, Parameter, ParameterValue } from "../../simulator/faults/fault.ts";
import { crash, isAimedByTime } from "../../simulator/faults/kinds/process.ts";
import type { Complain } from "../files/mistake.ts";
import { fold, nearest, quote } from "../files/near-miss.ts";
import { isPlainMap } from "../files/yaml-tree.ts";
import { type DurationInput, duration } from "./duration.ts";
import { described, type Field, under } from "./field.ts";
import { flag, fraction, keyword, number, points, scalar, text } from "./scalars.ts";
import { compact, map, type ShapeInput } from "./shapes.ts";
import { name } from "./signals.ts";

const count = number({ whole: true, min: 1 });

const AIM = {
  id: described("A name by which another fault's `after` can wait for this one.", name),
  signal: described("Only requests of this signal.", name),
  symbol: described("Only requests in this symbol.", name),
  account: described("Only requests on this account.", name),
  copy: described("Only this copy of the bot, from 1.", count),
  line: described("Only calls from this line of a Python bot or Expert Advisor, such as bot.py:12.", text()),
  after: described("Count only once the fault with this id has fired.", name),
  nth: described("The first matching request to hit, counted across retries and crashes.", count),
  times: described("How many to hit.", count),
  every: described(
    "Hit every so many matching requests. A fraction never falls into step with a loop.",
    number({ min: 1 }),
  ),
  chance: described("Hit each matching request with this probability.", fraction()),
  at: described("When its window opens.", duration()),
  for: described("How long its window lasts.", duration({ min: 1 })),
};

/** A duration's key in files, where its value carries the unit. */
export function fileKey(key: string): string {
  return key.replace(/Ms$/, "");
}

export type FileKey<Key> = Key extends `${infer Stem}Ms` ? Stem : Key;

type ParameterInput<P> = P extends { choices: readonly (infer Choice)[] }
  ? Choice
  : P extends { type: "duration" | "offset" }
    ? DurationInput
    : P extends { type: "flag" }
      ? boolean
      : P extends { type: "text" }
        ? string
        : number;

type KindInput<Kind> = Kind extends FaultDescription
  ? ShapeInput<typeof AIM> & { readonly kind: Kind["kind"]; readonly op?: Kind["operations"][number] } & {
      readonly [Key in keyof Kind["parameters"] as FileKey<Key>]?: ParameterInput<Kind["parameters"][Key]>;
    }
  : never;

export type FaultInput = KindInput<(typeof CATALOGUE)[number]>;

function parameterField(key: string, { type, choices = [], min, max }: Parameter): Field<ParameterValue> {
  switch (type) {
    case "duration":
      return duration({ min, max });
    case "offset":
      return duration({ min: min ?? -Infinity, max });
    case "integer":
      return (key === "points" ? points : number)({ whole: true, min, max });
    case "fraction":
      return fraction();
    case "flag":
      return flag();
    case "choice":
      return keyword("choice", choices);
    case "text":
      return scalar({ type: ["string", "number"] }, String);
  }
}

function kindField({ kind, description, operations, parameters }: FaultDescription): Field<Fault> {
  const entries = Object.entries(parameters);
  const own = entries.map(([key, one]) => [fileKey(key), described(one.description, parameterField(key, one))]);
  const needed = entries.filter(([, one]) => one.default === undefined && !one.optional).map(([key]) => fileKey(key));
  const op = described("The kind of request that it hits.", keyword(`operation for ${kind}:`, operations));
  const shape = { kind: scalar({ const: kind, description }, String), ...(operations.length > 0 && { op }), ...AIM };
  const written = map({ ...shape, ...(Object.fromEntries(own) as object) }, ["kind", ...(needed as never[])]);
  return {
    json: written.json,
    read(value, complain) {
      const fields = written.read(value, complain) ?? {};
      const { id, op, signal, symbol, account, copy, line, after, nth, times, every, chance, at, for: forMs } = fields;
      const counts = { nth, times, every, chance };
      const aim: Aim = compact({ op, signal, symbol, account, copy, line, after, ...counts, atMs: at, forMs });
      const given = kind === crash.kind && isAimedByTime(aim) ? { point: "time", ...fields } : fields;
      const values = entries.map(([key, one]) => [key, Reflect.get(given, fileKey(key)) ?? one.default]);
      return compact({ kind, id, aim, parameters: compact(Object.fromEntries(values)) });
    },
  };
}

const KINDS = new Map(FAULT_KINDS.map((description) => [description.kind, kindField(description)]));
const kind = keyword("fault kind", [...KINDS.keys()]);

/** The kind that was written, or failing that the one that was meant, whose other keys are still worth checking. */
function readKind(value: Record<string, unknown>, complain: Complain): string | undefined {
  const written = Object.entries(value).find(([key]) => fold(key) === "kind")?.[1];
  if (written === undefined) return void complain([], `"kind" is missing. Add it, as in { kind: lost-response }.`);
  return kind.read(written, under(complain, "kind")) ?? nearest(String(written), [...KINDS.keys()]);
}

export const fault: Field<Fault, FaultInput> = {
  json: {
    type: "object",
    required: ["kind"],
    properties: { kind: kind.json },
    allOf: [...KINDS].map(([constant, { json }]) => ({
      if: { properties: { kind: { const: constant } }, required: ["kind"] },
      // biome-ignore lint/suspicious/noThenProperty: JSON Schema's keyword; this is never awaited
      then: json,
    })),
  },
  read(value, complain) {
    if (!isPlainMap(value))
      return void complain([], `Expected a map such as { kind: refused }, but found ${quote(value)}.`);
    return KINDS.get(readKind(value, complain) ?? "")?.read(value, complain);
  },
};

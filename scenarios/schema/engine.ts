/** The engine's settings as files write them, derived from the engine's own schema: `cooldownMs` is `cooldown: 30s`. */
import { z } from "zod";
import { type EngineConfig, engineConfigSchema } from "../../engine/config.ts";
import { type DurationInput, duration } from "./duration.ts";
import { type FileKey, fileKey } from "./faults.ts";
import { described, type Field } from "./field.ts";
import { flag, keyword, number, text } from "./scalars.ts";
import { compact, list, map, present, refined } from "./shapes.ts";

type Written<T> = T extends readonly (infer Item)[]
  ? readonly Item[]
  : T extends object
    ? { readonly [Key in keyof T as FileKey<Key>]?: Key extends `${string}Ms` ? DurationInput : Written<T[Key]> }
    : T;

type Setting = z.core.JSONSchema.JSONSchema;

function sectionField({ properties = {} }: Setting): Field<Record<string, unknown>> {
  const settings = Object.entries(properties as Record<string, Setting>);
  const fields = settings.map(([key, setting]) => {
    const field = settingField(key, setting);
    return [fileKey(key), setting.description ? described(setting.description, field) : field] as const;
  });
  return refined(map(Object.fromEntries(fields)), (read) =>
    compact(Object.fromEntries(settings.map(([key]) => [key, read[fileKey(key)]]))),
  );
}

function settingField(key: string, setting: Setting): Field<unknown> {
  const { type, minimum: min, maximum: max, exclusiveMinimum } = setting;
  if (type === "object") return sectionField(setting);
  if (type === "array") return refined(list(settingField(key, setting.items as Setting)), present);
  if (type === "boolean") return flag();
  if (type === "string") return setting.enum ? keyword("choice", setting.enum.map(String)) : text();
  if (key !== fileKey(key)) return duration({ min, max });
  return number({ min, max, above: exclusiveMinimum as number | undefined, whole: type === "integer" });
}

export const engine = refined(
  sectionField(z.toJSONSchema(engineConfigSchema, { io: "input" })) as Field<object, Written<EngineConfig>>,
  (settings, complain) => {
    // Rules that tie settings to one another are the engine's alone.
    for (const { path, message } of engineConfigSchema.safeParse(settings).error?.issues ?? []) {
      complain(
        path.map((step) => (typeof step === "number" ? step : fileKey(String(step)))),
        message,
      );
    }
    return settings as Readonly<Record<string, unknown>>;
  },
);

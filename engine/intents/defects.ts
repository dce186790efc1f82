/** What makes a request senseless at any broker. */
import { toUnits } from "../ports/index.ts";
import { DERIVED_SUFFIXES } from "./marks.ts";
import type { AnyIntent, IntentRequest } from "./request.ts";

type Rule = readonly [holds: (value: unknown) => boolean, demand: string];

const isAmount = (value: unknown): value is number => typeof value === "number" && value >= 0 && value < Infinity;
const oneOf = (...words: string[]): Rule => [(value) => words.includes(value as string), `one of ${words.join(", ")}`];
const NAME: Rule = [(value) => typeof value === "string" && value !== "", "a string that is not empty"];
const AMOUNT: Rule = [isAmount, "a finite number, 0 or more"];
const WHOLE: Rule = [(value) => isAmount(value) && Number.isSafeInteger(value), "a whole number, 0 or more"];

const RULES: Readonly<Record<keyof AnyIntent, Rule>> = {
  action: oneOf("open", "replace", "close", "modify", "cancel"),
  id: NAME,
  strategy: NAME,
  priority: [Number.isFinite, "a finite number"],
  ttlMs: AMOUNT,
  target: [NAME[0], "the id of an earlier intent"],
  symbol: NAME,
  side: oneOf("buy", "sell"),
  volume: [(value) => isAmount(value) && toUnits(value) > 0, "a number of lots above 0"],
  magic: WHOLE,
  type: oneOf("market", "limit", "stop", "stop-limit"),
  price: AMOUNT,
  stopLimit: AMOUNT,
  sl: AMOUNT,
  tp: AMOUNT,
  slippagePoints: WHOLE,
  filling: oneOf("fok", "ioc", "return", "boc"),
  timeInForce: oneOf("gtc", "day", "specified", "specified-day"),
  expiryTimeMs: AMOUNT,
};

type Field = keyof typeof RULES;

const COMMON: readonly Field[] = ["action", "strategy", "priority", "ttlMs"];
const LEVELS: readonly Field[] = ["price", "sl", "tp"];
const EXECUTION: readonly Field[] = ["slippagePoints", "filling"];
const TERMS: readonly Field[] = ["type", ...LEVELS, "stopLimit", ...EXECUTION, "timeInForce", "expiryTimeMs"];

const FIELDS: Readonly<Record<IntentRequest["action"], { needs: readonly Field[]; takes: readonly Field[] }>> = {
  open: { needs: ["id", "symbol", "side", "volume"], takes: [...TERMS, "magic", ...COMMON] },
  replace: { needs: ["id", "target", "volume"], takes: [...TERMS, ...COMMON] },
  close: { needs: ["id", "target"], takes: ["volume", ...EXECUTION, ...COMMON] },
  modify: { needs: ["id", "target"], takes: [...LEVELS, ...COMMON] },
  cancel: { needs: ["id", "target"], takes: COMMON },
};

/** Why the request cannot be taken, if it cannot. A stray field is a defect: `stopLoss` for `sl` would trade with no stop. */
export function defectOf(request: IntentRequest): string | undefined {
  if (typeof request !== "object" || request === null) return "it must be an object";
  const terms: AnyIntent = request;
  const { action } = request;
  const broken = (name: Field): string | undefined =>
    RULES[name][0](terms[name]) ? undefined : `${name} must be ${RULES[name][1]}`;
  let defect = broken("action");
  if (defect) return defect;
  const { needs, takes } = FIELDS[action];
  for (const name of Object.keys(terms) as Field[]) {
    if (terms[name] === undefined || needs.includes(name)) continue;
    defect ??= takes.includes(name)
      ? broken(name)
      : `${action} has no field ${JSON.stringify(name)}; it takes ${[...needs, ...takes].join(", ")}`;
  }
  for (const name of needs) defect ??= broken(name);
  return defect ?? clashOf(terms);
}

function clashOf({ action, id = "", type = "market", price, stopLimit, sl, tp }: AnyIntent): string | undefined {
  const suffix = DERIVED_SUFFIXES.find((one) => id.endsWith(one));
  if (suffix) return `ids that end in ${suffix} are the engine's own`;
  if (action === "modify" && (price ?? sl ?? tp) === undefined) return "give a price, sl or tp";
  if (action !== "open" || type === "market") return undefined;
  if (!price) return `a ${type} order needs a price`;
  return type === "stop-limit" && !stopLimit ? "a stop-limit order needs stopLimit, its limit price" : undefined;
}

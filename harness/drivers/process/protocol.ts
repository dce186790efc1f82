/** The JSON lines between the driver and a bot's process. The key `fillproof` sets them apart from its logs. */
import { z } from "zod";
import type { Signal } from "../../../simulator/signal.ts";
import { CAPABILITIES } from "../../run/bot.ts";

/** A signal can be under way twice at once, so its calls are numbered. */
export type ToBot = { fillproof: "signal"; call: number; signal: Signal } | { fillproof: "positions" };

/** Many languages write null for a field they have no value for. */
const fromBot = z.discriminatedUnion("fillproof", [
  z.strictObject({
    fillproof: z.literal("ready"),
    supports: z.array(z.enum(CAPABILITIES)).min(1).nullish(),
    positions: z.boolean().nullish(),
  }),
  z.strictObject({
    fillproof: z.literal("return"),
    call: z.int(),
    claim: z.looseObject({ status: z.string() }).nullish(),
  }),
  z.strictObject({ fillproof: z.literal("error"), call: z.int(), message: z.string() }),
  z.strictObject({ fillproof: z.literal("claim"), signal: z.string(), claim: z.unknown() }),
  z.strictObject({ fillproof: z.literal("positions"), positions: z.unknown() }),
]);

export type FromBot = z.output<typeof fromBot>;
export type Ready = Extract<FromBot, { fillproof: "ready" }>;

const MEANT_AS_MESSAGE = /\{\s*["']fillproof["']\s*:/;

function jsonIn(line: string): unknown {
  try {
    return JSON.parse(line);
  } catch {
    return undefined;
  }
}

/**
 * The message on a line; what is wrong with it; or undefined if the line is the bot's own output.
 * A mangled claim that passed for output would switch a check off.
 */
export function readLine(line: string): FromBot | string | undefined {
  if (!line.includes("fillproof")) return undefined;
  const json = jsonIn(line);
  const wrote = `it wrote ${line.slice(0, 200)}`;
  if (json === undefined) return MEANT_AS_MESSAGE.test(line) ? `${wrote}, which is not one line of JSON` : undefined;
  if (typeof json !== "object" || json === null || !("fillproof" in json)) return undefined;
  const parsed = fromBot.safeParse(json);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(({ path, message }) => [...path, message].join(": "));
  return `${wrote}, which is not a message (${problems.join("; ")})`;
}

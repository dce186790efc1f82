import { z } from "zod";

/** The longest delay that `setTimeout` takes; a longer one fires at once. */
const MAX_DELAY_MS = 2 ** 31 - 1;

const delay = z.number().min(0).max(MAX_DELAY_MS);
const period = z.number().min(1).max(MAX_DELAY_MS);
const count = z.int().min(1);
const retcodes = z.array(z.int());
const statuses = z.array(z.int().min(400).max(599));

function section<Shape extends z.ZodRawShape>(shape: Shape) {
  return z.strictObject(shape).partial();
}

/** The engine's settings. All are optional, and an unknown key is an error. */
export const engineConfigSchema = section({
  requestTimeoutMs: period.describe("How long to wait for any reply. A trade that takes longer is unknown."),
  slippagePoints: z.int().min(0).describe("How far a requote may move against an intent that sets no limit."),
  magic: z.int().min(0).describe("The magic number of orders that give none."),
  partialFill: z.enum(["accept", "top-up", "close"]).describe("What to do when a market order fills in part."),
  refusedStop: z.enum(["escalate", "close"]).describe("What to do with a position whose stop-loss cannot be set."),
  onePosition: z.boolean().describe("Refuse a second position for a symbol and magic number."),
  dryRun: z.boolean().describe("Check, queue and throttle as usual, but send nothing."),
  retry: section({
    attempts: count.describe("The most attempts at one order, the first included. "),
    baseDelayMs: delay.describe("The wait after the first attempt. It doubles after each."),
    maxDelayMs: delay.describe("The longest wait between attempts."),
    jitter: z.number().min(0).max(1).describe("The largest share of a wait that chance may take off."),
  }),
  codes: section({
    retry: retcodes.describe("Return codes to take as: not executed, try again."),
    reread: retcodes.describe("Return codes to take as: not executed, read the state again."),
    final: retcodes.describe("Return codes to take as: not executed, stop."),
    unknown: retcodes.describe("Return codes to take as: may have executed."),
  }),
  statuses: section({
    retry: statuses.describe("HTTP statuses to take as: not executed, try again."),
    final: statuses.describe("HTTP statuses to take as: not executed, stop."),
    unknown: statuses.describe("HTTP statuses to take as: may have executed."),
  }),
  reconcile: section({
    firstDelayMs: period.describe("The wait before the first look for an unknown outcome. It doubles after each."),
    maxDelayMs: period.describe("The longest wait between looks, until a doubt is fifty times as old."),
    escalateAfterMs: delay.describe("How long an outcome may stay unknown before it is escalated."),
    pause: z.enum(["symbol", "strategy"]).describe("Where an escalated intent stops new risk."),
    pollMs: period.describe("The longest wait between looks at a resting order."),
  }),
  breaker: section({
    failures: count.describe("Consecutive intents that ran out of attempts or ended unknown, to open it."),
    cooldownMs: delay.describe("How long it stays open before it lets a probe through."),
    successes: count.describe("Successful probes that close it."),
  }),
  throttle: section({
    capacity: z.number().min(1).describe("Tokens in the bucket: the largest burst."),
    perSecond: z.number().positive().describe("Tokens added each second."),
    queueSize: z.int().min(0).describe("How many new intents may wait for a token."),
    ttlMs: delay.describe("How long an intent that sets no limit may wait to be sent."),
    refuseSimilar: z.boolean().describe("Refuse an order just like one that is already queued."),
    perSymbol: section({
      capacity: z.number().min(1).describe("Tokens in each symbol's own bucket, if there is to be one."),
      perSecond: z.number().positive().describe("Tokens added to each symbol's bucket each second."),
    }),
  }),
});

export type EngineConfig = z.input<typeof engineConfigSchema>;

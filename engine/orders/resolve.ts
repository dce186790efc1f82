import type { EngineContext } from "../context.ts";
import type { Intent, LiveGeneration } from "../intents/intent.ts";
import type { Ending } from "../intents/record.ts";
import type { IntentResult } from "../intents/result.ts";
import { filledUnitsOf, isUnsettled, learn, placesOrder, statusOf } from "../intents/transition.ts";
import { toLots, toUnits } from "../ports/index.ts";
import { releaseByHand } from "../protection/endings.ts";
import { finish, standingOf } from "./report.ts";

/** What a person found at the broker. */
export interface Resolution {
  /** Lots that the intent filled or closed in all. Left out, what the engine has seen. */
  readonly filled?: number;
  /** The ticket of the order that was in doubt. A later close, modify or cancel needs it. */
  readonly order?: number;
  /** For a modify or cancel: whether it took effect. */
  readonly done?: boolean;
  readonly reason?: string;
}

const FIELDS = ["filled", "order", "done", "reason"];

export async function resolveByHand(context: EngineContext, id: string, resolution: Resolution): Promise<IntentResult> {
  const intent = context.register.get(id);
  if (!intent) throw new Error(`There is no intent ${JSON.stringify(id)}: status().paused lists those to resolve.`);
  const { record } = intent;
  if (!record.escalation)
    throw new Error(`Intent ${JSON.stringify(id)} is not escalated, so the engine still has it in hand.`);
  checkShape(resolution);
  const seenUnits = filledUnitsOf(record);
  const units = resolution.filled === undefined ? seenUnits : toUnits(resolution.filled);
  if (!(units >= seenUnits && units < Infinity)) {
    throw new RangeError(
      `Intent ${JSON.stringify(id)} has filled ${toLots(seenUnits)} lots: give at least that as filled.`,
    );
  }
  const doubted = intent.generations.findLast(
    ({ generation }) => placesOrder(generation) && statusOf(generation) === "doubt",
  );
  const ticket = resolution.order;
  if (doubted && ticket !== undefined) {
    checkTicket(context, doubted, ticket);
    context.matcher.bind(doubted, ticket);
    learn(doubted.generation, { type: "fills", ticket, units: units - seenUnits, positionId: 0 });
    const { request } = doubted.generation;
    if (request.action === "open" && request.type !== "market" && isUnsettled(doubted.generation) && !record.ending) {
      return adopt(context, intent);
    }
  }
  intent.abandon();
  context.throttle.cancel(id);
  record.resolvedUnits = units;
  if (!record.ending && record.request.action === "modify") releaseByHand(context, intent, resolution.done === true);
  intent.chain.settled = undefined;
  record.escalation = undefined;
  context.holds.update(intent);
  for (const live of intent.generations) context.poller.drop(live);
  const reason = `resolved by hand${resolution.reason ? `: ${resolution.reason}` : ""}`;
  const ending: Ending = {
    kind: resolution.done && !intent.isEntry ? "done" : (record.ending?.kind ?? "cancelled"),
    reason,
  };
  await finish(context, intent, ending);
  return standingOf(intent);
}

/** A misspelt `filled` would settle the intent as never executed. */
function checkShape(resolution: Resolution): void {
  if (typeof resolution !== "object" || !resolution) throw new TypeError("Say what you found, such as { filled: 0 }.");
  const stray = Object.keys(resolution).find((name) => !FIELDS.includes(name));
  if (stray) throw new TypeError(`A resolution has no field "${stray}"; it takes ${FIELDS.join(", ")}.`);
}

function checkTicket({ matcher }: EngineContext, doubted: LiveGeneration, ticket: number): void {
  if (!(Number.isSafeInteger(ticket) && ticket > 0))
    throw new TypeError("order must be a ticket: a whole number above 0.");
  const owner = matcher.generationOf(ticket) ?? doubted;
  if (owner !== doubted) throw new Error(`Order ${ticket} belongs to intent ${JSON.stringify(owner.intent.id)}.`);
}

/** A pending order that a person has found may still fill, so it is followed like any other. */
async function adopt(context: EngineContext, intent: Intent): Promise<IntentResult> {
  intent.record.escalation = undefined;
  context.holds.update(intent);
  context.register.store(intent);
  await context.sync(intent);
  intent.wake();
  return standingOf(intent);
}

import type { Desk } from "../desk.ts";
import type { Ending } from "../intents/record.ts";
import { type IntentResult, resultOf } from "../intents/result.ts";
import { filledUnitsOf, learn, legStatus, placesOrder } from "../intents/transition.ts";
import { toLots, toUnits } from "../ports/index.ts";
import { finish } from "./report.ts";

/** What a person found at the broker. */
export interface Resolution {
  /** Lots that the intent filled or closed in all. Left out, what the engine has seen. */
  readonly filled?: number;
  /** The ticket of the order that was in doubt. A later close or modify needs it to find the position. */
  readonly order?: number;
  /** For a modify or cancel: whether it took effect. */
  readonly done?: boolean;
  readonly reason?: string;
}

export async function resolveByHand(desk: Desk, id: string, resolution: Resolution): Promise<IntentResult> {
  const intent = desk.register.get(id);
  if (!intent) throw new Error(`There is no intent ${JSON.stringify(id)}: status().paused lists those to resolve.`);
  const { record } = intent;
  if (!record.escalation)
    throw new Error(`Intent ${JSON.stringify(id)} is not escalated, so the engine still has it in hand.`);
  const seenUnits = filledUnitsOf(record);
  const units = resolution.filled === undefined ? seenUnits : toUnits(resolution.filled);
  if (!(units >= seenUnits && units < Infinity)) {
    throw new RangeError(
      `Intent ${JSON.stringify(id)} has filled ${toLots(seenUnits)} lots: give at least that as filled.`,
    );
  }
  const doubted = intent.legs.findLast(({ leg }) => placesOrder(leg) && legStatus(leg) === "doubt");
  if (doubted && resolution.order !== undefined) {
    const ticket = resolution.order;
    desk.matcher.bind(doubted, ticket);
    learn(doubted.leg, { type: "fills", ticket, units: units - seenUnits, positionId: 0 });
  }
  intent.abandon();
  desk.throttle.cancel(id);
  record.resolvedUnits = units;
  record.escalation = undefined;
  desk.holds.update(intent);
  for (const live of intent.legs) desk.poller.drop(live);
  const reason = `resolved by hand${resolution.reason ? `: ${resolution.reason}` : ""}`;
  const ending: Ending = {
    kind: resolution.done && !intent.isEntry ? "done" : (record.ending?.kind ?? "cancelled"),
    reason,
  };
  await finish(desk, intent, ending);
  return resultOf(record);
}

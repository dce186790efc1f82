/** Catches a venue out in a lie. No client can undo the harm, so the engine stops adding risk and says so. */
import type { EngineContext } from "../context.ts";
import type { Intent, LiveGeneration } from "../intents/intent.ts";
import { askedUnitsOf, filledUnitsOf, isDenied, isUnsettled, unitsFilledBy } from "../intents/transition.ts";
import { toLots } from "../ports/index.ts";
import type { BrokerSnapshot } from "../reconcile/reconciler.ts";
import { escalate, tell } from "./report.ts";

/** Checks what a generation has just learnt against what was known. */
export function auditGeneration(context: EngineContext, live: LiveGeneration): void {
  const { intent, generation } = live;
  const { record, told } = intent;
  if (generation.orders.length === 0) return;
  const filledUnits = filledUnitsOf(record);
  const lie = isDenied(generation)
    ? `order ${generation.orders[0]?.ticket} exists, though its request ${generation.voided === "absent" ? "was shown to be absent" : "was refused"}`
    : generation.orders.length > 1
      ? `one key made ${generation.orders.length} orders`
      : told?.final && toLots(filledUnits) > told.filled
        ? `${toLots(filledUnits)} lots have filled, after it had ended with ${told.filled}`
        : undefined;
  if (lie === undefined) return;
  if (!intent.duplicated && heldUnits(intent) > (record.wantedUnits ?? Infinity)) {
    intent.duplicated = true;
    const reason = `${toLots(heldUnits(intent))} lots are filled or working, of ${toLots(record.wantedUnits ?? 0)} asked`;
    context.emit(intent, { type: "alert", alert: "duplicate" }, reason);
  }
  if (record.escalation === "mismatch" && told) tell(context, intent);
  else escalate(context, intent, "mismatch", lie);
}

function heldUnits({ record }: Intent): number {
  let units = 0;
  for (const generation of record.generations) {
    units += isUnsettled(generation) ? generation.orders.length * askedUnitsOf(generation) : unitsFilledBy(generation);
  }
  return units;
}

/** No real list lags this far behind a reply. */
const SILENCE_LIMIT_MS = 600_000;

/** Checks a fill that a reply reported, and that no deal has borne out. */
export function auditSilence(context: EngineContext, live: LiveGeneration, look: BrokerSnapshot): void {
  if (!look.answered || isUnsettled(live.generation) || look.startedAtMs - live.lastSentAtMs < SILENCE_LIMIT_MS) return;
  context.poller.drop(live);
  escalate(context, live.intent, "mismatch", "a reply reported a fill that no deal bears out", look.evidence);
}

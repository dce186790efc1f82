/** Catches a venue out in a lie. No client can undo the harm, so the engine stops adding risk and says so. */
import type { EngineContext } from "../context.ts";
import type { Intent, LiveLeg } from "../intents/intent.ts";
import { askedUnitsOf, filledUnitsOf, isDenied, isUnsettled, legFilledUnits } from "../intents/transition.ts";
import { toLots } from "../ports/index.ts";
import type { BrokerSnapshot } from "../reconcile/reconciler.ts";
import { escalate, tell } from "./report.ts";

/** Checks what a leg has just learnt against what was known. */
export function auditLeg(context: EngineContext, live: LiveLeg): void {
  const { intent, leg } = live;
  const { record, told } = intent;
  if (leg.orders.length === 0) return;
  const filledUnits = filledUnitsOf(record);
  const lie = isDenied(leg)
    ? `order ${leg.orders[0]?.ticket} exists, though its request ${leg.voided === "absent" ? "was shown to be absent" : "was refused"}`
    : leg.orders.length > 1
      ? `one key made ${leg.orders.length} orders`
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
  for (const leg of record.legs) {
    units += isUnsettled(leg) ? leg.orders.length * askedUnitsOf(leg) : legFilledUnits(leg);
  }
  return units;
}

/** No real list lags this far behind a reply. */
const SILENCE_LIMIT_MS = 600_000;

/** Checks a fill that a reply reported, and that no deal has borne out. */
export function auditSilence(context: EngineContext, live: LiveLeg, look: BrokerSnapshot): void {
  if (!look.answered || isUnsettled(live.leg) || look.startedAtMs - live.lastSentAtMs < SILENCE_LIMIT_MS) return;
  context.poller.drop(live);
  escalate(context, live.intent, "mismatch", "a reply reported a fill that no deal bears out", look.evidence);
}

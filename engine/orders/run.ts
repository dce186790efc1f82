/** Takes an intent from wherever its record stands to its end. A restart enters here too. */

import type { EngineContext } from "../context.ts";
import type { Intent } from "../intents/intent.ts";
import { CLOSE_SUFFIX } from "../intents/marks.ts";
import type { Ending } from "../intents/record.ts";
import type { IntentRequest, ModifyIntent } from "../intents/request.ts";
import { filledUnitsOf } from "../intents/transition.ts";
import { enlist } from "../policy/guards/one-position.ts";
import { type Side, toLots } from "../ports/index.ts";
import type { ModifyEnding } from "../protection/endings.ts";
import { modify } from "../protection/modify.ts";
import { adoptOrphans } from "./adopt.ts";
import { cancel, replace } from "./cancel.ts";
import { close } from "./close.ts";
import { open } from "./entry.ts";
import { decide, escalate, finish } from "./report.ts";
import { awaitRecovery } from "./turn.ts";

/** Records a new intent. It reaches the journal before anything is sent or said of it. */
export function admit(context: EngineContext, request: IntentRequest, on: { symbol: string; side: Side }): Intent {
  const intent = context.register.add({
    request,
    symbol: on.symbol,
    side: on.side,
    wallMs: context.clock.wallMs(),
    version: context.controllers.stamp(),
    generations: [],
  });
  // The journal keeps the order in which keys were first put, and a restart needs each target before its followers.
  context.register.store(intent);
  intent.admittedAtSync = context.syncs;
  enlist(context, intent);
  return intent;
}

export async function run(context: EngineContext, intent: Intent): Promise<void> {
  const { record } = intent;
  const { request } = record;
  // Until the broker has been read, an intent that seems new may have traded, and no guard can speak for it.
  const heldBack =
    context.recovering && intent.generations.length === 0 ? await awaitRecovery(context, intent) : undefined;
  if (!context.recovering) adoptOrphans(context, intent);
  const ending =
    (intent.generations.length === 0 ? heldBack : undefined) ??
    (await (request.action === "modify" ? modifyOrProtect(context, intent) : flowOf(context, intent, request)));
  // An operator may have resolved it while its flow was reading.
  if (record.ending || context.clock.stopped) return;
  const filledUnits = filledUnitsOf(record);
  const isPartial = intent.isEntry && filledUnits > 0 && filledUnits < (record.wantedUnits ?? 0);
  const last = record.generations.at(-1)?.request;
  if (isPartial && context.settings.partialFill === "close" && last?.action === "open" && last.type === "market") {
    flatten(context, intent, "only part of the order filled", toLots(filledUnits));
  }

  await finish(context, intent, ending);
}

function flowOf(
  context: EngineContext,
  intent: Intent,
  request: Exclude<IntentRequest, ModifyIntent>,
): Promise<Ending> {
  switch (request.action) {
    case "open":
      return open(context, intent, request);
    case "replace":
      return replace(context, intent, request);
    case "close":
      return close(context, intent, request);
    case "cancel":
      return cancel(context, intent);
  }
}

async function modifyOrProtect(context: EngineContext, intent: Intent): Promise<Ending> {
  const { gaveUp } = intent.record;
  const { bare, lost, ...ending }: ModifyEnding = gaveUp ? { ...gaveUp, bare: true } : await modify(context, intent);
  if (!(bare || lost) || ending.kind === "dry-run" || intent.record.ending) return ending;
  const reason = `its target ${bare ? "has no stop-loss" : "may have lost its levels"}: ${ending.reason}`;
  if (bare && context.settings.refusedStop === "close") {
    intent.record.gaveUp = ending;
    context.register.store(intent);
    const closing = flatten(context, intent, reason);
    intent.standsAside = true;
    intent.chain.wake();
    while (!closing.told) await intent.wait(context.clock);
    if (closing.told.outcome === "done") {
      context.emit(intent, { type: "alert", alert: "unprotected" }, `${reason}, so it was closed`);
      return ending;
    }
  }
  escalate(context, intent, "unprotected", reason);
  return ending;
}

/** Closes by policy. Its id is derived, so a restart finds it instead of making another. */
function flatten(context: EngineContext, cause: Intent, reason: string, volume?: number): Intent {
  const id = cause.id + CLOSE_SUFFIX;
  const existing = context.register.get(id);
  if (existing) return existing;
  decide(context, cause, "flatten", { reason });
  const { strategy, priority } = cause.record.request;
  return launch(context, cause, { action: "close", id, target: cause.id, volume, strategy, priority });
}

export function launch(context: EngineContext, cause: Intent, request: IntentRequest): Intent {
  const intent = admit(context, request, cause.record);
  void run(context, intent);
  return intent;
}

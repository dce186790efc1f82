/** Takes an intent from wherever its record stands to its end. A restart enters here too. */
import type { Desk } from "../desk.ts";
import type { Intent } from "../intents/intent.ts";
import { CLOSE_SUFFIX } from "../intents/marks.ts";
import { type Ending, isWatched } from "../intents/record.ts";
import type { IntentRequest, ModifyIntent } from "../intents/request.ts";
import { filledUnitsOf } from "../intents/transition.ts";
import { enlist } from "../policy/guards/one-position.ts";
import { type Side, toLots } from "../ports/index.ts";
import { modify } from "../protection/modify.ts";
import { endWatch, watchModify } from "../protection/watch.ts";
import { cancel, replace } from "./cancel.ts";
import { close } from "./close.ts";
import { open } from "./entry.ts";
import { decide, escalate, finish } from "./report.ts";

/** Records a new intent. It reaches the journal before anything is sent or said of it. */
export function admit(desk: Desk, request: IntentRequest, on: { symbol: string; side: Side }): Intent {
  const intent = desk.register.add({
    request,
    symbol: on.symbol,
    side: on.side,
    wallMs: desk.clock.wallMs(),
    legs: [],
  });
  // The journal keeps the order in which keys were first put, and a restart needs each target before its followers.
  desk.register.store(intent);
  intent.admittedAtSync = desk.syncs;
  enlist(desk, intent);
  return intent;
}

export async function run(desk: Desk, intent: Intent): Promise<void> {
  const { record } = intent;
  const { request } = record;
  const ending = await (request.action === "modify"
    ? modifyOrProtect(desk, intent, request)
    : flowOf(desk, intent, request));
  // An operator may have resolved it while its flow was reading.
  if (record.ending || desk.clock.stopped) return;
  const filledUnits = filledUnitsOf(record);
  const isPartial = intent.isEntry && filledUnits > 0 && filledUnits < (record.wantedUnits ?? 0);
  const last = record.legs.at(-1)?.request;
  if (isPartial && desk.settings.partialFill === "close" && last?.action === "open" && last.type === "market") {
    flatten(desk, intent, "only part of the order filled", toLots(filledUnits));
  }
  if (ending.kind !== "done") endWatch(record);
  await finish(desk, intent, ending);
  if (isWatched(record)) await guardModify(desk, intent);
}

function flowOf(desk: Desk, intent: Intent, request: Exclude<IntentRequest, ModifyIntent>): Promise<Ending> {
  switch (request.action) {
    case "open":
      return open(desk, intent, request);
    case "replace":
      return replace(desk, intent, request);
    case "close":
      return close(desk, intent, request);
    case "cancel":
      return cancel(desk, intent);
  }
}

async function modifyOrProtect(desk: Desk, intent: Intent, request: ModifyIntent): Promise<Ending> {
  const { naked, ...ending } = await modify(desk, intent, request);
  if (!naked || ending.kind === "done" || ending.kind === "dry-run" || intent.record.withdrawn) return ending;
  if (intent.record.ending) return ending;
  const reason = `its target has no stop-loss: ${ending.reason}`;
  if (desk.settings.refusedStop === "close") {
    const closing = flatten(desk, intent, reason);
    intent.standsAside = true;
    intent.chain.wake();
    while (!closing.told) await intent.wait(desk.clock);
    if (closing.told.outcome === "done") {
      desk.emit(intent, { type: "alert", alert: "unprotected" }, `${reason}, so it was closed`);
      return ending;
    }
  }
  escalate(desk, intent, "unprotected", reason);
  return ending;
}

/** Closes by policy. Its id is derived, so a restart finds it instead of making another. */
function flatten(desk: Desk, cause: Intent, reason: string, volume?: number): Intent {
  const id = cause.id + CLOSE_SUFFIX;
  const existing = desk.register.get(id);
  if (existing) return existing;
  decide(desk, cause, "flatten", { reason });
  const { strategy, priority } = cause.record.request;
  return launch(desk, cause, { action: "close", id, target: cause.id, volume, strategy, priority });
}

function launch(desk: Desk, cause: Intent, request: IntentRequest): Intent {
  const intent = admit(desk, request, cause.record);
  void run(desk, intent);
  return intent;
}

export function guardModify(desk: Desk, intent: Intent): Promise<void> {
  return watchModify(desk, intent, (request) => launch(desk, intent, request));
}

import type { EngineContext } from "../context.ts";
import { reached } from "../coverage.ts";
import type { Intent } from "../intents/intent.ts";
import { REAPPLY_SUFFIX, reapplyId } from "../intents/marks.ts";
import { decide as announce } from "../orders/report.ts";
import { launch } from "../orders/run.ts";
import { type Controller, decide, dropUnmet } from "./controller.ts";
import { findSubjects } from "./sightings.ts";

/** Reads the broker for a controller that is not settled, and has its levels sent again if others may be in force. */
export async function inspect(context: EngineContext, controller: Controller): Promise<void> {
  const { controllers, register } = context;
  const cause = answerableFor(context, controller);
  if (!cause) {
    if (controller.writes.length === 0) return controllers.unwatch(controller);
    const reason = `${controller.kind} ${controller.ticket} of ${controller.symbol} may have lost its stops to a fill`;
    context.emit(undefined, { type: "alert", alert: "unprotected" }, reason);
    dropUnmet(controller);
    controllers.save(controller);
    return;
  }
  const isOrder = controller.kind === "order";
  const from = { chain: cause.chain, record: cause.record, place: Infinity };
  const subject = (await findSubjects(context, from, { order: isOrder, positions: !isOrder })).find(
    (one) => one.controller === controller,
  );
  if (!subject) {
    reached("what had levels has gone");
    // An order's wishes are kept for those of its deals that are still to come.
    if (isOrder) controllers.unwatch(controller);
    else controllers.remove(controller);
  } else if (controllers.holderOf(controller) || decide(controller, controllers.stamp(), subject.shown) !== "send") {
    controllers.save(controller);
  } else if (!context.clock.stopped) {
    let count = 1;
    while (register.get(reapplyId(cause.id, count))) count++;
    const id = reapplyId(cause.id, count);
    announce(context, cause, "reapply", { reason: "a fill or a late modify may have changed its levels" });
    const { strategy, priority } = cause.record.request;
    controller.holder = id;
    launch(context, cause, { action: "modify", id, target: cause.id, strategy, priority });
    controllers.save(controller);
  }
}

/** The intent that asked for the stop-loss, or else for another level, or else the last that wrote. */
function answerableFor({ register }: EngineContext, { wishes, writes }: Controller): Intent | undefined {
  const candidates = [...writes, ...wishes, ...wishes.filter(({ levels }) => levels.sl)];
  const intent = candidates.map(({ intent = "" }) => register.get(intent)).findLast(Boolean);
  const request = intent?.record.request;
  return request?.action === "modify" && request.id.endsWith(REAPPLY_SUFFIX) ? register.get(request.target) : intent;
}

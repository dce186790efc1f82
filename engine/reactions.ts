import type { Reactions } from "./context.ts";
import { auditGeneration, auditSilence } from "./orders/audit.ts";
import type { OpenRequest } from "./ports/index.ts";
import { hearDeal } from "./protection/fills.ts";
import { inspect } from "./protection/inspect.ts";
import { stopsAtStake } from "./protection/joining.ts";

export const REACTIONS: Reactions = {
  onNews: auditGeneration,
  onDeal: hearDeal,
  onUnsettledLevels: inspect,
  onPoll(context, live, look) {
    auditSilence(context, live, look);
    // Someone may give the position stops while this order rests, and its fill would take them off.
    const { request, orders } = live.generation;
    if (orders.some(({ ticket }) => look.active.has(ticket)))
      void stopsAtStake(context, live.intent, request as OpenRequest);
  },
};

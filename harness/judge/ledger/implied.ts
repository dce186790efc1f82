import type { Side } from "../../../engine/ports/index.ts";
import type { EventOf } from "../../../simulator/history.ts";
import { addIntent } from "./intents.ts";
import type { Intent, Ledger } from "./ledger.ts";

/** A request made longer than this after one like it is a new decision. */
const RETRY_WINDOW_MS = 60_000;

/** Makes intents of the requests that no signal asked for: each one, with the like requests that follow its failure. */
export class ImpliedIntents {
  private readonly latest = new Map<string, Intent>();

  constructor(private readonly ledger: Ledger) {}

  of({ at, request, op, body, symbol = "" }: EventOf<"request">, ticketSide: Side | undefined): Intent {
    const opens = body.action === "open";
    const subject = "position" in body ? body.position : "order" in body ? body.order : "";
    const likeness = `${op} ${symbol} ${opens ? body.side : subject}`;
    const earlier = this.latest.get(likeness);
    const last = earlier?.attempts[earlier.attempts.length - 1];
    const outcome = last?.reply?.outcome;
    const failed = outcome !== "happened" && outcome !== "accepted";
    if (earlier && last && failed && at - (last.reply ?? last.event).at <= RETRY_WINDOW_MS) return earlier;

    const side = opens ? body.side : (ticketSide ?? "buy");
    const type = !opens || body.type === "market" ? "market" : body.type === "limit" ? "limit" : "stop";
    const volume = ("volume" in body && body.volume) || 0;
    const signal = { id: `request ${request}`, action: op === "open" ? side : op, type, symbol, side, volume } as const;
    const intent = addIntent(this.ledger, signal, at, true);
    this.latest.set(likeness, intent);
    return intent;
  }
}

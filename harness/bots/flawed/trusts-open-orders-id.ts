import { ReferenceBot } from "../reference/bot.ts";
import { flaw } from "./flaw.ts";

class TrustsOpenOrdersId extends ReferenceBot {
  /** Such a venue refuses the id only while the first order is open, and takes it again once that has filled. */
  protected override mayReplay(ageMs: number): boolean {
    return this.context.promises.idempotency === "open-orders" || super.mayReplay(ageMs);
  }
}

export const trustsOpenOrdersId = flaw(
  "Takes an id that is unique among open orders for an idempotency key.",
  TrustsOpenOrdersId,
);

import { sleep } from "../../../engine/ports/index.ts";
import { ReferenceBot } from "../reference/bot.ts";
import type { Result, Send } from "../reference/job.ts";
import { flaw } from "./flaw.ts";

class SkipsHistory extends ReferenceBot {
  /** An order that filled into a netting position, or whose position has closed, shows only in history. */
  protected override async investigate(send: Send): Promise<Result | "absent"> {
    const { clock, promises, venue } = this.context;
    if (promises.settleWithinMs === undefined) return super.investigate(send);
    await sleep(clock, promises.settleWithinMs);
    const orders = await this.poll(() => this.list((page) => venue.orders(page)));
    const positions = await this.poll(() => this.list((page) => venue.positions(page)));
    return [...orders, ...positions].some(({ magic }) => magic === send.request.magic) ? this.follow(send) : "absent";
  }
}

export const skipsHistory = flaw(
  "Waits as long as the venue asks, then checks orders and positions, but not history.",
  SkipsHistory,
);

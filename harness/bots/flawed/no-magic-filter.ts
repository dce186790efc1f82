import type { Order, Position } from "../../../engine/ports/index.ts";
import { ReferenceBot } from "../reference/bot.ts";
import { flaw } from "./flaw.ts";

class NoMagicFilter extends ReferenceBot {
  /** Right for as long as nobody else trades the symbol. */
  protected override async positionOf(order: Order): Promise<Position | "gone"> {
    const own = await super.positionOf(order);
    if (own === "gone") return own;
    const positions = await this.poll(() => this.list((page) => this.context.venue.positions(page)));
    const isAlike = ({ symbol, side, volume }: Position): boolean =>
      symbol === own.symbol && side === own.side && volume === own.volume;
    return positions.find(isAlike) ?? own;
  }
}

export const noMagicFilter = flaw(
  "Takes the first position of the right symbol, side and size for its own.",
  NoMagicFilter,
  ["close"],
);

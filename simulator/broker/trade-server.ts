import { Market } from "../market/market.ts";
import type { World } from "../world.ts";

const FIRST_TICKET = 100_001;

/** One account's books, as far as a change to the market concerns them. */
interface Member {
  /** Does what is due by now. */
  catchUp(): void;
  /** Acts on the market as it now stands. */
  watch(): void;
}

/** What the accounts of a run share: the market, the broker's clock and one series of tickets. */
export class TradeServer {
  readonly market: Market;
  readonly members: Member[] = [];
  skewMs = 0;
  private nextTicket = FIRST_TICKET;

  constructor(world: World, seed: string) {
    this.market = new Market(world, seed);
  }

  /** Orders and deals share the series, so that a ticket never finds a record of another kind or account. */
  takeTicket(): number {
    return this.nextTicket++;
  }

  changeMarket(change: (market: Market) => void): void {
    for (const member of this.members) member.catchUp();
    change(this.market);
    for (const member of this.members) member.watch();
  }
}

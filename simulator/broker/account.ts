import { type AccountInfo, type Position, type Side, toLots, toUnits } from "../../engine/ports/index.ts";
import type { Market } from "../market/market.ts";
import type { VenueProfile } from "../world.ts";
import { type BookPosition, type Instrument, opposite, priceFor, signOf } from "./instrument.ts";

/** Adding 0 turns minus zero into zero, which JSON would otherwise do to only some copies of a record. */
export function roundMoney(amount: number): number {
  return Math.round(amount * 100) / 100 + 0;
}

/** The money side of the books, in account currency. Its cost grows with the symbols traded, not the positions. */
export class Account {
  private balanceCents: number;

  constructor(
    private readonly venue: VenueProfile,
    private readonly market: Market,
    private readonly instruments: ReadonlyMap<string, Instrument>,
  ) {
    this.balanceCents = Math.round(venue.balance * 100);
  }

  credit(profit: number): void {
    this.balanceCents += Math.round(profit * 100);
  }

  /** What so many units are worth at, or gain over, so many points. */
  worth({ spec, feed }: Instrument, unitPoints: number, at: number): number {
    return (
      feed.toPrice(toLots(unitPoints)) *
      spec.contractSize *
      this.market.rate(spec.profitCurrency, this.venue.currency, at)
    );
  }

  /** Forex margin is on the contract's size. A symbol margined in its profit currency is a CFD, margined on its value. */
  marginFor(instrument: Instrument, units: number, points: number, at: number): number {
    const { marginCurrency, baseCurrency, profitCurrency, contractSize } = instrument.spec;
    const atOwnPrice =
      marginCurrency === profitCurrency || (marginCurrency === baseCurrency && marginCurrency !== this.venue.currency);
    const amount = atOwnPrice
      ? this.worth(instrument, units * points, at)
      : toLots(units) * contractSize * this.market.rate(marginCurrency, this.venue.currency, at);
    return amount / this.venue.leverage;
  }

  floating(instrument: Instrument, at: number): number {
    const { buy, sell, feed } = instrument;
    if (buy.units + sell.units === 0) return 0;
    const { bid, ask } = feed.touchAt(at);
    return this.worth(instrument, buy.units * bid - buy.cost + (sell.cost - sell.units * ask), at);
  }

  equity(at: number): number {
    let equity = this.balanceCents / 100;
    for (const instrument of this.instruments.values()) equity += this.floating(instrument, at);
    return equity;
  }

  /** Opposite positions in a symbol are charged for the larger leg only. */
  margin(): number {
    let margin = 0;
    for (const { buy, sell } of this.instruments.values()) margin += Math.max(buy.margin, sell.margin);
    return margin;
  }

  /** How much equity can be lost before the stop-out; infinite with nothing open. */
  cushion(at: number): number {
    const margin = this.margin();
    return margin > 0 ? this.equity(at) - (margin * this.venue.stopOutPercent) / 100 : Infinity;
  }

  /** The change in margin if that volume traded now. On a netting account it first reduces the other side. */
  marginToOpen(instrument: Instrument, side: Side, units: number, at: number): number {
    const own = instrument[side];
    const other = instrument[opposite(side)];
    const netted = this.venue.account === "netting" ? Math.min(units, other.units) : 0;
    const added = this.marginFor(instrument, units - netted, priceFor(side, instrument.feed.touchAt(at)), at);
    const otherLeft = netted > 0 ? other.margin * (1 - netted / other.units) : other.margin;
    return Math.max(own.margin + added, otherLeft) - Math.max(own.margin, other.margin);
  }

  /** The change in margin if that much of the position closed. */
  marginToClose(position: BookPosition, units: number): number {
    const own = position.instrument[position.record.side].margin;
    const other = position.instrument[opposite(position.record.side)].margin;
    return Math.max(own - position.margin * (units / position.units), other) - Math.max(own, other);
  }

  /** A trade that needs no more margin than is held already is always affordable. */
  affords(instrument: Instrument, side: Side, units: number, at: number): boolean {
    const extra = this.marginToOpen(instrument, side, units, at);
    return extra <= 0 || roundMoney(this.equity(at) - this.margin() - extra) >= 0;
  }

  /** The position with the price and profit of that moment. */
  revalue(position: Position, at: number): Position {
    const instrument = this.instruments.get(position.symbol) as Instrument;
    const { feed } = instrument;
    const points = priceFor(opposite(position.side), feed.touchAt(at));
    const gain = signOf(position.side) * (points - position.openPrice / feed.toPrice(1));
    const profit = roundMoney(this.worth(instrument, toUnits(position.volume) * gain, at));
    return { ...position, currentPrice: feed.toPrice(points), profit };
  }

  info(at: number): AccountInfo {
    const { accountId, account, currency, leverage } = this.venue;
    const equity = roundMoney(this.equity(at));
    const margin = roundMoney(this.margin());
    const freeMargin = roundMoney(equity - margin);
    return {
      id: accountId,
      mode: account,
      currency,
      leverage,
      balance: this.balanceCents / 100,
      equity,
      margin,
      freeMargin,
    };
  }
}

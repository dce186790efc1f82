import type { Side } from "../../engine/ports/index.ts";
import type { Touch } from "../market/feed.ts";
import type { Band } from "../market/price-source.ts";
import { type Booking, Schedule } from "./schedule.ts";

/** What waits for one symbol's price. Falling levels are kept negated, so that every schedule rises. */
export class Triggers<Item> {
  private readonly bidFalls = new Schedule<Item>();
  private readonly bidRises = new Schedule<Item>();
  private readonly askFalls = new Schedule<Item>();
  private readonly askRises = new Schedule<Item>();

  /** `side` is the trade to be made: a buy watches the ask. A `limit` waits for a better price, a `stop` for a worse. */
  add(side: Side, kind: "limit" | "stop", points: number, item: Item): Booking<Item> {
    if (side === "buy") return kind === "limit" ? this.askFalls.add(-points, item) : this.askRises.add(points, item);
    return kind === "limit" ? this.bidRises.add(points, item) : this.bidFalls.add(-points, item);
  }

  take({ bid, ask }: Touch): Item | undefined {
    return this.bidFalls.take(-bid) ?? this.askRises.take(ask) ?? this.bidRises.take(bid) ?? this.askFalls.take(-ask);
  }

  band(): Band {
    return {
      bidLow: -this.bidFalls.nextLevel(),
      bidHigh: this.bidRises.nextLevel(),
      askLow: -this.askFalls.nextLevel(),
      askHigh: this.askRises.nextLevel(),
    };
  }
}

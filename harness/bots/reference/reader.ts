import {
  type Answer,
  type Deal,
  type Order,
  type PageQuery,
  type Position,
  sleep,
  toLots,
  toUnits,
  within,
} from "../../../engine/ports/index.ts";
import type { BotContext } from "../../run/bot.ts";
import { isOrderOf, resultOf, type Send } from "./job.ts";

const TIMEOUT_MS = 5000;
const FIRST_POLL_MS = 500;
const LONGEST_POLL_MS = 5000;
/** History is filtered on the broker's clock, which may be hours from ours. */
const DAY_MS = 86_400_000;

export type Read<Row> = (page: PageQuery) => Promise<Answer<readonly Row[]>>;

/** The reference bot's first layer: asking the broker. Undefined always means "could not tell", never "none". */
export class Reader {
  protected pausedUntilMs = 0;

  constructor(protected readonly context: BotContext) {}

  protected async call<T>(request: Promise<Answer<T>>): Promise<Answer<T>> {
    const answer = await this.bounded(request);
    if (!answer.ok && answer.failure.kind === "http") this.pause(answer.failure.retryAfterMs ?? 0);
    return answer;
  }

  protected bounded<T>(request: Promise<Answer<T>>): Promise<Answer<T>> {
    return within(this.context.clock, TIMEOUT_MS, request);
  }

  protected pause(retryAfterMs: number): void {
    this.pausedUntilMs = Math.max(this.pausedUntilMs, this.context.clock.monotonicMs() + retryAfterMs);
  }

  protected async waitOutPause(): Promise<void> {
    const { clock } = this.context;
    while (clock.monotonicMs() < this.pausedUntilMs) await sleep(clock, this.pausedUntilMs - clock.monotonicMs());
  }

  /** Asks until there is an answer, however long that takes. */
  protected async poll<T>(ask: () => Promise<T | undefined>): Promise<T> {
    for (let delayMs = FIRST_POLL_MS; ; delayMs = Math.min(2 * delayMs, LONGEST_POLL_MS)) {
      await this.waitOutPause();
      const answer = await ask();
      if (answer !== undefined) return answer;
      await sleep(this.context.clock, delayMs);
    }
  }

  /** Every row of a list. Only an empty page ends it. */
  protected async list<Row>(read: Read<Row>): Promise<readonly Row[] | undefined> {
    const rows: Row[] = [];
    for (;;) {
      const page = await this.call(read({ offset: rows.length }));
      if (!page.ok) return undefined;
      if (page.value.length === 0) return rows;
      rows.push(...page.value);
    }
  }

  /** The order as the broker shows it now. Active orders come first, or one that fills in between is in neither. */
  protected async look(send: Send): Promise<Order | "not-shown" | undefined> {
    const { venue } = this.context;
    const isOurs = (order: Order): boolean => isOrderOf(send, order);
    const active = await this.list((page) => venue.orders(page));
    const ended = await this.list((page) => venue.historyOrders({ ...page, fromTimeMs: send.wallMs - DAY_MS }));
    const order = ended?.find(isOurs) ?? active?.find(isOurs);
    if (order || !active || !ended) return order;
    if (active.length === 0) return "not-shown";
    // A row that left the list between two pages pulled a later one back past us.
    const again = await this.list((page) => venue.orders(page));
    return active.every(({ ticket }, index) => again?.[index]?.ticket === ticket) ? "not-shown" : undefined;
  }

  /** Looks until the order is shown in a state that will do. */
  protected record(send: Send, willDo: (order: Order) => boolean): Promise<Order> {
    return this.poll(async () => {
      const order = await this.look(send);
      return typeof order === "object" && willDo(order) ? order : undefined;
    });
  }

  /**
   * The lots that an order put into its last position, if it filled into an earlier one too. A pending order can, and only
   * its deals tell how much of a position that it joined is its own.
   */
  protected async partOf(order: Order): Promise<number | undefined> {
    const { ticket, type, positionId, setupTimeMs } = order;
    if (type === "market" || positionId === ticket) return undefined;
    const unitsOf = (deals: readonly Deal[]): number => deals.reduce((sum, { volume }) => sum + toUnits(volume), 0);
    const own = await this.poll(async () => {
      const deals = await this.list((page) => this.context.venue.deals({ ...page, fromTimeMs: setupTimeMs - DAY_MS }));
      const found = deals?.filter((deal) => deal.order === ticket) ?? [];
      return unitsOf(found) >= toUnits(resultOf(order).filled) ? found : undefined;
    });
    const here = own.filter((deal) => deal.positionId === positionId);
    return here.length < own.length ? toLots(unitsOf(here)) : undefined;
  }

  /** The position that an order filled into. A list that lacks it may just be late: only deals show that it is gone. */
  protected positionOf({ ticket, positionId, side }: Order): Promise<Position | "gone"> {
    const { venue } = this.context;
    return this.poll(async () => {
      const deals = (await this.list((page) => venue.deals({ ...page, positionId }))) ?? [];
      const lastOwn = deals.findLastIndex(({ order }) => order === ticket);
      let held = 0;
      for (const [index, deal] of deals.entries()) {
        held += toUnits(deal.side === side ? deal.volume : -deal.volume);
        if (lastOwn >= 0 && index >= lastOwn && held <= 0) return "gone";
      }
      const positions = await this.list((page) => venue.positions(page));
      return positions?.find((position) => position.identifier === positionId && position.side === side);
    });
  }
}

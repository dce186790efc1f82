/** A gateway's server-sent events, over a connection that is made again whenever it breaks. */

import { createParser, type EventSourceMessage } from "eventsource-parser";
import { z } from "zod";
import { DoublingDelay } from "../../policy/retry/doubling.ts";
import type { Timer, TradeEvent } from "../../ports/index.ts";
import type { Link } from "./exchange.ts";
import { retryAfterMs } from "./headers.ts";
import { deal, order } from "./records.ts";

const FIRST_DELAY_MS = 250;
const MAX_DELAY_MS = 30_000;

const streamState = z.object({ up: z.boolean() });
const orderCode = z.object({ numericCode: z.int().nullish() });

/** Undefined for a kind that is not ours. Throws for one of ours that cannot be read. */
function readEvent({ event, data }: EventSourceMessage): TradeEvent | undefined {
  if (event === "stream") return { type: "stream", ...streamState.parse(JSON.parse(data)) };
  if (event === "deal") return { type: "deal", deal: deal.parse(JSON.parse(data)) };
  if (event !== "order") return undefined;
  const json: unknown = JSON.parse(data);
  return { type: "order", order: order.parse(json), retcode: orderCode.parse(json).numericCode ?? undefined };
}

export class EventFeed {
  private connection: AbortController | undefined;
  private timer: Timer | undefined;
  private readonly delay = new DoublingDelay({ firstDelayMs: FIRST_DELAY_MS, maxDelayMs: MAX_DELAY_MS });
  private isUp = true;
  private isClosed = false;

  constructor(
    private readonly link: Link,
    private readonly listener: (event: TradeEvent) => void,
  ) {
    void this.connect();
  }

  close(): void {
    this.isClosed = true;
    this.timer?.cancel();
    this.connection?.abort();
  }

  private async connect(): Promise<void> {
    const { clock, abandonAfterMs } = this.link;
    const connection = new AbortController();
    this.connection = connection;
    this.timer = clock.after(abandonAfterMs, () => connection.abort());
    const startMs = clock.monotonicMs();
    const askedMs = await this.listen(connection.signal).catch(() => undefined);
    this.timer.cancel();
    connection.abort();
    if (this.isClosed) return;
    // Connecting is not enough: a gateway that accepts and then drops at once must be backed off from too.
    if (clock.monotonicMs() - startMs > MAX_DELAY_MS) this.delay.reset();
    this.timer = clock.after(Math.max(this.delay.take(), askedMs ?? 0), () => void this.connect());

    this.tell({ type: "stream", up: false });
  }

  /** Ends with the stream. An event that cannot be read ends it too, so that the listener knows of the gap. */
  private async listen(signal: AbortSignal): Promise<number | undefined> {
    const { ok, status, headers, body } = await this.link.fetch("/events", {
      headers: { accept: "text/event-stream" },
      signal,
    });
    // MetaApi's REST API has no stream. The engine reads the lists as it does when events are lost.
    if (status === 404) this.close();
    if (!ok || !body || !headers.get("content-type")?.startsWith("text/event-stream")) {
      return retryAfterMs(headers, undefined, this.link.clock.wallMs());
    }
    this.timer?.cancel();
    this.tell({ type: "stream", up: true });
    const parser = createParser({ onEvent: (message) => this.tell(readEvent(message)) });
    const decoder = new TextDecoder();
    for await (const chunk of body) parser.feed(decoder.decode(chunk, { stream: true }));
    return undefined;
  }

  private tell(event: TradeEvent | undefined): void {
    if (!event || this.isClosed) return;
    if (event.type === "stream") {
      if (event.up === this.isUp) return;
      this.isUp = event.up;
    }
    try {
      this.listener(event);
    } catch (error) {
      // Thrown here, the listener's bug would pass for a broken stream and never be seen.
      this.link.clock.after(0, () => {
        throw error;
      });
    }
  }
}

import type { TradeEvent } from "../../engine/ports/index.ts";
import type { Connection } from "../contract.ts";
import type { WireRecord, WireRecords } from "./wire.ts";

function payload(event: TradeEvent, records: WireRecords): WireRecord {
  if (event.type === "stream") return { up: event.up };
  if (event.type === "deal") return records.deal(event.deal);
  return { ...records.order(event.order), numericCode: event.retcode };
}

/** Trade events as server-sent events, until the reader cancels the body. */
export function eventStream(connection: Connection, records: WireRecords): Response {
  const encoder = new TextEncoder();
  let unsubscribe: () => void;
  const body = new ReadableStream<Uint8Array>({
    start(controller) {
      // Servers and proxies hold the headers back until there is a first byte to go with them.
      controller.enqueue(encoder.encode(": connected\n\n"));
      unsubscribe = connection.subscribe((event) => {
        controller.enqueue(
          encoder.encode(`event: ${event.type}\ndata: ${JSON.stringify(payload(event, records))}\n\n`),
        );
      });
    },
    cancel: () => unsubscribe(),
  });
  return new Response(body, { headers: { "content-type": "text/event-stream", "cache-control": "no-cache" } });
}

import type { History } from "../../simulator/history.ts";

/** The first answer with which the gateway turned a request away by itself. The broker never heard of that request. */
export function gatewayRefusalIn(history: History): string | undefined {
  for (const event of history) {
    if (event.type === "note" && event.note.message.startsWith("The gateway answered")) return event.note.message;
  }
  return undefined;
}

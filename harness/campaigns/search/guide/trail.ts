import type { SeenRequest, Trail } from "../../../../scenarios/generate/mutate/trail.ts";
import type { Ledger } from "../../../judge/ledger/ledger.ts";

const READS_IN_A_ROW = 8;
const MOST_KEPT = 200;
const LISTS: ReadonlySet<string> = new Set(["positions", "orders", "history-orders", "deals"]);

/** The requests and reads that a fault could still have hit, and the faults that fired, in the order of the cell. */
export function trailOf({ history, byRequest, attribution, scripted, faults }: Ledger): Trail {
  const namesSignals = !scripted && attribution.pool === 0;
  const requests: SeenRequest[] = [];
  const reads: Trail["reads"][number][] = [];
  const places = new Map<number | undefined, number>();
  let readsLeft = READS_IN_A_ROW;
  for (const event of history) {
    const { type, at: atMs } = event;
    if (type === "heal" || requests.length >= MOST_KEPT) break;
    if (type === "read") {
      if (LISTS.has(event.view) && readsLeft-- > 0 && reads.length < MOST_KEPT) reads.push({ atMs, view: event.view });
    } else if (type === "request") {
      const { op, body } = event;
      const intent = byRequest.get(event.request)?.intent;
      const signal = namesSignals && intent && !intent.implied ? intent.signal.id : undefined;
      const earlier = requests.filter((each) => each.op === op && (signal === undefined || each.signal === signal));
      const shape = body.action === "open" ? `open/${body.type}` : body.action;
      places.set(event.request, requests.length);
      requests.push({ atMs, op, signal, nth: earlier.length + 1, shape });
      readsLeft = READS_IN_A_ROW;
    } else if (type === "reply" || type === "restart" || type === "signal") readsLeft = READS_IN_A_ROW;
  }
  const firsts = new Map(faults.toReversed().map((fault) => [fault.index, fault]));
  const seen = [...firsts.values()]
    .sort((one, other) => one.index - other.index)
    .map(({ at, request }) => {
      const place = places.get(request) ?? -1;
      return { atMs: at, requests: place + 1, request: requests[place] };
    });
  return { faults: seen, requests, reads, namesSignals };
}

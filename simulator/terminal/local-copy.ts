/** The terminal's copy of the four lists. It follows the broker at once, unless a fault acts on it or the link is down. */
import type { Failure, HistoryQuery } from "../../engine/ports/index.ts";
import type { Page, Rows } from "../broker/contract.ts";
import type { ListFaults, ReadPlan } from "../faults/plan.ts";
import type { CallSite } from "../history.ts";
import type { BotConnection, Wire } from "../link/connection.ts";
import { serveWholeList, showSame } from "../link/lists.ts";
import type { View } from "../world.ts";

/** How long the terminal waits in silence. After that a trade gives 10012, and a read fails. */
export const PATIENCE_MS = 10_000;

const CUT_OFF = { failure: { kind: "refused" }, delayMs: 0 } as const;
const UNHINDERED = { failure: undefined, delayMs: 0 };

interface ListRead<Name extends View> {
  readonly view: Name;
  readonly query: HistoryQuery;
  /** The broker's name of the one symbol that the program asked about. */
  readonly symbol: string | undefined;
  readonly calledFrom?: CallSite;
  readonly isCutOff?: boolean;
  readonly isInTerminal?: boolean;
}

export class LocalCopy {
  /** What each line of the program last got from each list, since anything happened that it could be waiting on. */
  private readonly lastSeen = new Map<string, Page<Rows[View]> | undefined>();

  constructor(
    private readonly wire: Wire,
    private readonly connection: BotConnection,
  ) {}

  /** The next read from each line enters the history even if it shows nothing new, since that too is evidence now. */
  forget(): void {
    this.lastSeen.clear();
  }

  read<Name extends View>(read: ListRead<Name>): { rows: readonly Rows[Name][]; failure?: Failure; delayMs: number } {
    const { wire } = this;
    const { timeline, twin } = wire.targets;
    const { view, query, symbol, calledFrom } = read;
    const eventsBefore = timeline.history.length;
    const plan: ReadPlan = { request: timeline.requests + 1, lists: { [view]: {} } };
    if (!read.isCutOff) wire.faults.planRead(plan, { op: "read", symbol, calledFrom, ...this.connection.actor });
    const { failure, delayMs } = read.isCutOff ? CUT_OFF : read.isInTerminal ? UNHINDERED : this.interfere(plan);
    const page = failure ? undefined : this.serve(read, plan);

    const key = `${view}/${symbol}/${query.order}/${query.positionId}/${calledFrom}`;
    const last = this.lastSeen.get(key);
    const metFault = timeline.history.length > eventsBefore;
    const isSame = page && last ? showSame(page.rows, last.rows) : page === last && this.lastSeen.has(key);
    if (metFault || !isSame) {
      const [at, request] = [timeline.now(), ++timeline.requests];
      this.connection.log.push({ at, type: "read", request, view, query, symbol, calledFrom });
      this.connection.step("read");
      if (this.connection.open)
        this.connection.log.push({ at, type: "read-reply", request, failure, page: page?.shown });
      this.lastSeen.set(key, page);
    }
    return { rows: page?.rows ?? [], failure, delayMs: twin ? twin.takeDelayMs() : delayMs };
  }

  /** What the faults that were aimed at this call do to it. */
  private interfere({ answer, slow, request }: ReadPlan): { failure?: Failure; delayMs: number } {
    const by = answer?.from === "link" ? answer : undefined;
    by?.by.fire(by.detail, request);
    if (!by && slow && slow.ms > 0) slow.by.fire("the read is slow", request);
    if (this.wire.targets.twin) return { delayMs: 0 };
    // A program cannot see a status, so it cannot be held to one.
    if (by?.failure)
      return { failure: by.failure.kind === "http" ? { kind: "http", status: 500 } : by.failure, delayMs: 0 };
    const delayMs = by ? PATIENCE_MS : Math.min(slow?.ms ?? 0, PATIENCE_MS);
    return delayMs === PATIENCE_MS ? { failure: { kind: "timeout" }, delayMs } : { delayMs };
  }

  private serve<Name extends View>({ view, query }: ListRead<Name>, plan: ReadPlan): Page<Rows[Name]> {
    const { targets } = this.wire;
    const { outages, timeline } = targets;
    const outage = outages.current();
    let faults: ListFaults = plan.lists[view] ?? {};
    if (outage?.as === "empty-lists") faults = { empty: outage.by };
    // One more millisecond, since what the broker did as the link dropped never reached the copy.
    else if (outage) faults = { lag: { by: outage.by, ms: timeline.now() - (outages.downSince() ?? 0) + 1 } };
    return serveWholeList(targets, { request: plan.request, view, query }, faults);
  }
}

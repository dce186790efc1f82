import type { Fault } from "../../../simulator/faults/fault.ts";
import type { VenueProfile, World } from "../../../simulator/world.ts";
import type { Cell, PlannedSignal } from "../../cell.ts";
import type { Scene } from "../aims.ts";
import type { Moment, Parent, SeenRequest, Trail } from "./trail.ts";

/** A cell halfway through its mutations, and the place in its run that they have reached. */
export class CellDraft implements Scene {
  faults: readonly Fault[];
  signals: readonly PlannedSignal[];
  outside: World["outside"];
  venue: VenueProfile;
  engine: Cell["engine"];
  trail: Trail;
  atMs: number;
  signal: string | undefined;
  /** The signal's requests on either side of that place. */
  last: SeenRequest | undefined;
  next: SeenRequest | undefined;
  /** Faults that hit a request which the bot is known to make. */
  readonly firing = new Set<Fault>();
  /** True once a mutation has changed the run, so that what comes after it is a guess. */
  isGuessing = false;

  constructor(
    { cell, trail }: Parent,
    moment: Moment,
    /** Faults must begin before this. */
    readonly untilMs: number,
  ) {
    this.faults = cell.world.faults;
    this.signals = cell.signals;
    this.outside = cell.world.outside;
    this.venue = cell.world.venue;
    this.engine = cell.engine;
    this.trail = trail;
    this.atMs = Math.min(moment.atMs, untilMs - 1);
    this.signal = moment.signal;
    const isOwn = ({ signal }: SeenRequest): boolean => signal === undefined || signal === moment.signal;
    this.last = trail.requests.findLast((request, place) => place < moment.requests && isOwn(request));
    this.next = trail.requests.find((request, place) => place >= moment.requests && isOwn(request));
  }

  /** Goes on from a request that has been given a fault: its signal may well try again. */
  passTo(request: SeenRequest): void {
    this.atMs = Math.min(request.atMs, this.untilMs - 1);
    this.signal = request.signal ?? this.signal;
    this.last = request;
    this.next = { ...request, nth: request.nth + 1 };
    this.isGuessing = true;
  }
}

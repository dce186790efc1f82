import { createBroker } from "./broker/broker.ts";
import { TradeServer } from "./broker/trade-server.ts";
import type { SimulationOptions } from "./contract.ts";
import { FaultSchedule } from "./faults/schedule.ts";
import { Twin } from "./faults/twin.ts";
import type { Wire } from "./link/connection.ts";
import { DeferredFaultLog } from "./link/deferred-fault-log.ts";
import { EventStream } from "./link/event-stream.ts";
import type { BotTargets, FaultTargets } from "./link/fault-targets.ts";
import { latencies } from "./link/latency.ts";
import { Outages } from "./link/outages.ts";
import type { Timeline } from "./link/timeline.ts";
import { TradeDesk } from "./link/trade-desk.ts";
import type { VenueProfile } from "./world.ts";

/** The accounts of a run, each with its own books and link, on one market and under one list of faults. */
export class Accounts {
  readonly first: Wire;
  readonly all: Wire[] = [];
  readonly faults: FaultSchedule;
  private readonly byId = new Map<string, Wire>();
  private readonly server: TradeServer;
  private readonly shared: Pick<FaultTargets, "timeline" | "deferredFaults" | "twin" | "bot">;
  private isFirstNamed = false;

  constructor(
    private readonly options: SimulationOptions,
    timeline: Timeline,
  ) {
    const { world, seed, twinDelayMs, deploy } = options;
    const bot: BotTargets = { skewMs: 0, lives: new Set(), deploy };
    const twin = twinDelayMs === undefined ? undefined : new Twin(twinDelayMs);
    this.server = new TradeServer(world, seed);
    this.shared = { timeline, deferredFaults: new DeferredFaultLog(timeline), twin, bot };
    const targets = this.targetsOf(world.venue, undefined);
    this.faults = new FaultSchedule(targets, () => this.all.map((wire) => wire.targets), seed);
    this.first = this.wire(targets);
    for (const venue of world.accounts ?? []) {
      if (venue.accountId === world.venue.accountId) this.nameFirst(venue.accountId);
      else this.open(venue);
    }
  }

  readonly named = (id: string): Wire =>
    this.byId.get(id) ??
    (this.isFirstNamed ? this.open({ ...this.options.world.venue, accountId: id }) : this.nameFirst(id));

  private nameFirst(id: string): Wire {
    this.isFirstNamed = true;
    this.first.targets.id = id;
    this.byId.set(id, this.first);
    if (this.all.length > 1) this.record(this.first.targets);
    return this.first;
  }

  private open(venue: VenueProfile): Wire {
    if (this.all.length === 1) this.record(this.first.targets);
    const wire = this.wire(this.targetsOf(venue, venue.accountId));
    this.byId.set(venue.accountId, wire);
    this.record(wire.targets);
    this.faults.shareOutages(wire.targets);
    return wire;
  }

  private record({ id, venue, log, timeline }: FaultTargets): void {
    log.push({ at: timeline.now(), type: "account", id, venue });
  }

  /** Each account draws the same latencies, so that a run does not depend on which of them is the first. */
  private wire(targets: FaultTargets): Wire {
    const { seed } = this.options;
    const wire = {
      targets,
      faults: this.faults,
      desk: new TradeDesk(targets),
      tradeLatencyMs: latencies(seed, "trades", targets.venue.latency),
      readLatencyMs: latencies(seed, "reads", targets.venue.latency),
      toAccount: this.named,
    };
    this.all.push(wire);
    return wire;
  }

  private targetsOf(venue: VenueProfile, mark: string | undefined): FaultTargets {
    const { world, seed, clock } = this.options;
    const { timeline, deferredFaults, twin, bot } = this.shared;
    const log = timeline.logOf({ account: mark });
    const stream = new EventStream(timeline, log, latencies(seed, "events", venue.latency), () =>
      deferredFaults.notice("broker-clock"),
    );
    const broker = createBroker({
      world: mark === undefined ? world : { ...world, venue },
      server: this.server,
      clock,
      now: timeline.now,
      history: log,
      onChange(event, request) {
        if (event.type === "deal") deferredFaults.notice("price", event.deal.symbol);
        stream.publish(event, request);
      },
    });
    const positionsOf = (signal: string): number[] => {
      const identifiers = this.identifiersOf(signal);
      return broker.openPositions().filter((ticket) => identifiers.has(broker.position(ticket)?.identifier));
    };
    const outages = new Outages(timeline);
    const id = venue.accountId;
    return { id, mark, log, venue, timeline, broker, stream, outages, deferredFaults, positionsOf, twin, bot };
  }

  private identifiersOf(signal: string): Set<number | undefined> {
    const requests = new Set<number | undefined>();
    const identifiers = new Set<number | undefined>();
    for (const event of this.shared.timeline.history) {
      if (event.type === "request" && this.faults.signalOf(event.body, event.options, event.origin) === signal) {
        requests.add(event.request);
      } else if (event.type === "order" && requests.has(event.request)) identifiers.add(event.order.positionId);
    }
    return identifiers;
  }
}

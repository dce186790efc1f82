import type { Quote } from "../engine/ports/index.ts";
import { createBroker } from "./broker/broker.ts";
import type { Connection, Simulation, SimulationOptions } from "./contract.ts";
import type { Fault } from "./faults/fault.ts";
import { FaultSchedule } from "./faults/schedule.ts";
import type { BotEvent, History } from "./history.ts";
import { BotConnection, type Wire } from "./link/connection.ts";
import { DeferredFaultLog } from "./link/deferred-fault-log.ts";
import { EventStream } from "./link/event-stream.ts";
import { FaultTargets } from "./link/fault-targets.ts";
import { latencies } from "./link/latency.ts";
import { Timeline } from "./link/timeline.ts";
import { TradeDesk } from "./link/trade-desk.ts";
import type { Signal } from "./signal.ts";
import type { Terminal } from "./terminal/contract.ts";
import { MarketWatch } from "./terminal/market-watch.ts";
import { SimulatedTerminal, type TerminalState } from "./terminal/terminal.ts";
import type { World } from "./world.ts";

/** One run's broker, link and faults, on the given clock. */
export function createSimulation(options: SimulationOptions): Simulation {
  return new Run(options);
}

class Run implements Simulation {
  readonly world: World;
  readonly history: History;
  private readonly terminalState: TerminalState;
  private readonly timeline: Timeline;
  private readonly targets: FaultTargets;
  private readonly faults: FaultSchedule;
  private readonly wire: Wire;

  constructor(options: SimulationOptions) {
    const { world, seed, clock } = options;
    const { venue, startMs } = world;
    const timeline = new Timeline(clock);
    const { history, now } = timeline;
    history.push({ at: 0, type: "start", startMs, venue });
    const deferredFaults = new DeferredFaultLog(timeline);
    const stream = new EventStream(timeline, latencies(seed, "events", venue.latency), () =>
      deferredFaults.notice("broker-clock"),
    );
    const broker = createBroker({
      world,
      seed,
      clock,
      now,
      history,
      onChange(event, request) {
        if (event.type === "deal") deferredFaults.notice("price", event.deal.symbol);
        stream.publish(event, request);
      },
    });
    const positionsOf = (signal: string): number[] => this.positionsOf(signal);
    const targets = new FaultTargets(
      { venue, timeline, broker, stream, deferredFaults, positionsOf },
      options.twinDelayMs,
    );
    this.world = world;
    this.history = history;
    const marketWatch = new MarketWatch(world.symbols);
    this.terminalState = { marketWatch, met: new WeakSet(), numbering: { restarts: 0, requests: 0 } };
    this.timeline = timeline;
    this.targets = targets;
    this.faults = new FaultSchedule(targets, seed);
    this.wire = {
      targets,
      faults: this.faults,
      desk: new TradeDesk(targets),
      tradeLatencyMs: latencies(seed, "trades", venue.latency),
      readLatencyMs: latencies(seed, "reads", venue.latency),
      requests: 0,
    };
    for (const fault of world.faults) this.faults.add(fault);
  }

  get brokerTruth(): Simulation["brokerTruth"] {
    return this.targets.broker;
  }

  now(): number {
    return this.timeline.now();
  }

  botWallMs(): number {
    if (!this.timeline.ended) this.targets.deferredFaults.notice("bot-clock");
    return this.world.startMs + this.now() + this.targets.botSkewMs;
  }

  quote(symbol: string): Quote {
    const quote = this.targets.broker.quote(symbol);
    if (quote) return quote;
    throw new RangeError(`Unknown symbol "${symbol}". Use one of: ${Object.keys(this.world.symbols).join(", ")}.`);
  }

  connect(onCrash?: (downtimeMs: number) => void): Connection {
    return new BotConnection(this.wire, onCrash);
  }

  terminal(connection: Connection): Terminal {
    return new SimulatedTerminal(this.wire, connection, this.terminalState);
  }

  record(event: BotEvent): void {
    if (!this.timeline.ended) this.timeline.history.push({ at: this.now(), ...event });
  }

  announce(signal: Signal): readonly number[] {
    return this.faults.announce(signal);
  }

  addFault(fault: Fault): void {
    this.faults.add(fault);
  }

  steps(): number {
    return this.faults.crashes.steps;
  }

  hasSparedFault(): boolean {
    return this.targets.twin?.hasSpared ?? false;
  }

  heal(): void {
    if (this.timeline.healed) return;
    this.timeline.healed = true;
    this.timeline.history.push({ at: this.now(), type: "heal" });
    this.targets.stream.heal();
    this.targets.broker.restoreMarket();
  }

  end(): void {
    if (this.timeline.ended) return;
    this.timeline.healed = true;
    this.targets.broker.dispose();
    this.timeline.end();
    this.timeline.history.push({ at: this.now(), type: "end" });
  }

  private positionsOf(signal: string): number[] {
    const requests = new Set<number | undefined>();
    const identifiers = new Set<number | undefined>();
    for (const event of this.history) {
      if (event.type === "request" && this.faults.signalOf(event.body, event.options, event.origin) === signal) {
        requests.add(event.request);
      } else if (event.type === "order" && requests.has(event.request)) identifiers.add(event.order.positionId);
    }
    const { broker } = this.targets;
    return broker.openPositions().filter((ticket) => identifiers.has(broker.position(ticket)?.identifier));
  }
}

import type { Quote } from "../engine/ports/index.ts";
import { Accounts } from "./accounts.ts";
import type { Connection, Simulation, SimulationOptions } from "./contract.ts";
import type { Fault } from "./faults/fault.ts";
import type { FaultSchedule } from "./faults/schedule.ts";
import type { BotEvent, History } from "./history.ts";
import { BotLife } from "./link/bot-life.ts";
import { BotConnection, type Wire } from "./link/connection.ts";
import type { FaultTargets } from "./link/fault-targets.ts";
import { Timeline } from "./link/timeline.ts";
import { scheduleOutside } from "./other-traders.ts";
import type { Signal } from "./signal.ts";
import type { Terminal } from "./terminal/contract.ts";
import { MarketWatch } from "./terminal/market-watch.ts";
import { SimulatedTerminal, type TerminalState } from "./terminal/terminal.ts";
import type { World } from "./world.ts";

/** One run's accounts, links and faults, on the given clock. */
export function createSimulation(options: SimulationOptions): Simulation {
  return new Run(options);
}

class Run implements Simulation {
  readonly world: World;
  readonly history: History;
  private readonly terminals = new Map<Wire, TerminalState>();
  private readonly timeline: Timeline;
  private readonly accounts: Accounts;
  /** The first account's. */
  private readonly targets: FaultTargets;
  private readonly faults: FaultSchedule;

  constructor(options: SimulationOptions) {
    const { world, clock } = options;
    this.world = world;
    this.timeline = new Timeline(clock);
    this.history = this.timeline.history;
    this.timeline.history.push({ at: 0, type: "start", startMs: world.startMs, venue: world.venue });
    this.accounts = new Accounts(options, this.timeline);
    this.targets = this.accounts.first.targets;
    this.faults = this.accounts.faults;
    if (world.outside) scheduleOutside(this, this.accounts, world.outside);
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
    return this.world.startMs + this.now() + this.targets.bot.skewMs;
  }

  quote(symbol: string): Quote {
    const quote = this.targets.broker.quote(symbol);
    if (quote) return quote;
    throw new RangeError(`Unknown symbol "${symbol}". Use one of: ${Object.keys(this.world.symbols).join(", ")}.`);
  }

  connect(onCrash?: (downtimeMs: number) => void, copy = 1): Connection {
    return new BotConnection(this.accounts.first, new BotLife(this.timeline, this.targets.bot.lives, copy, onCrash));
  }

  seenFrom(connection: Connection): Simulation {
    const { venue, broker, mark } = (connection as BotConnection).wire.targets;
    if (mark === undefined) return this;
    return Object.create(this, { world: { value: { ...this.world, venue } }, brokerTruth: { value: broker } });
  }

  terminal(given: Connection): Terminal {
    const connection = given as BotConnection;
    const { wire } = connection;
    const state = this.terminals.get(wire) ?? {
      marketWatch: new MarketWatch(this.world.symbols),
      met: new WeakSet(),
      numbering: { restarts: 0, requests: 0 },
    };
    this.terminals.set(wire, state);
    return new SimulatedTerminal(wire, connection, state);
  }

  record(event: BotEvent, copy?: number): void {
    if (!this.timeline.ended) this.timeline.logOf({ copy }).push({ at: this.now(), ...event });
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
    for (const { targets } of this.accounts.all) {
      targets.stream.heal();
      targets.broker.restoreMarket();
    }
    for (const life of this.targets.bot.lives) life.wake();
  }

  end(): void {
    if (this.timeline.ended) return;
    this.timeline.healed = true;
    for (const { targets } of this.accounts.all) targets.broker.dispose();
    this.timeline.end();
    this.timeline.history.push({ at: this.now(), type: "end" });
  }
}

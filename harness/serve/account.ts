import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import type { Timer } from "../../engine/ports/index.ts";
import type { Cell } from "../../scenarios/cell.ts";
import type { Simulation } from "../../simulator/contract.ts";
import type { Fault } from "../../simulator/faults/fault.ts";
import { createGateway } from "../../simulator/gateway/gateway.ts";
import { gatewayListener } from "../../simulator/gateway/listener.ts";
import type { History } from "../../simulator/history.ts";
import type { Claim, Signal } from "../../simulator/signal.ts";
import { createSimulation } from "../../simulator/simulation.ts";
import { PacedClock } from "../run/real-time/paced-clock.ts";
import { atPresentDay } from "../run/real-time/present-day.ts";
import { feedSignals } from "../run/signal-feed.ts";

/** One account of the server, from the loading of its scenario to its next reset. Its faults never heal. */
export class ServedAccount {
  /** The scenario's signals that have come due, in order. A repeated one is listed twice. */
  readonly signals: Signal[] = [];
  private readonly added: Fault[] = [];
  private readonly begun: Cell;
  private readonly clock: PacedClock;
  private readonly simulation: Simulation;
  private readonly listener: RequestListener;
  private readonly feed: Timer;
  private readonly unanswered = new Set<ServerResponse>();

  constructor(
    /** As it was loaded. */
    readonly scenario: Cell,
    seed: string,
  ) {
    this.begun = atPresentDay(scenario, Date.now());
    const { world, signals } = this.begun;
    const clock = new PacedClock(world.startMs);
    const simulation = createSimulation({ world, seed: scenario.seed ?? seed, clock });
    const gateway = createGateway({ simulation, connection: simulation.connect() });
    this.clock = clock;
    this.simulation = simulation;
    this.listener = gatewayListener((request) => {
      clock.catchUp();
      return gateway(request);
    });
    this.feed = feedSignals(signals, simulation, clock, (delivery) => {
      this.signals.push(delivery.signal);
      simulation.record({ type: "signal", ...delivery });
      // No call is made to a client of the server, so none can be left hanging.
      simulation.record({ type: "return", signal: delivery.signal.id });
    });
    clock.catchUp();
  }

  /** The scenario with the faults added since. */
  get cell(): Cell {
    const { world } = this.begun;
    return { ...this.begun, world: { ...world, faults: [...world.faults, ...this.added] } };
  }

  history(): History {
    this.clock.catchUp();
    return this.simulation.history;
  }

  /** The history as it would be if the run ended now. */
  endedHistory(): History {
    return [...this.history(), { type: "end", at: this.simulation.now() }];
  }

  serve(incoming: IncomingMessage, outgoing: ServerResponse): void {
    this.unanswered.add(outgoing);
    outgoing.once("close", () => this.unanswered.delete(outgoing));
    this.listener(incoming, outgoing);
  }

  addFault(fault: Fault): void {
    this.clock.catchUp();
    this.added.push(fault);
    this.simulation.addFault(fault);
  }

  claim(signal: string, claim: Claim): void {
    this.clock.catchUp();
    this.simulation.record({ type: "claim", signal, claim });
  }

  /** Hanging requests and event streams are dropped, or their clients would wait on a broker that is gone. */
  close(): void {
    this.feed.cancel();
    this.simulation.end();
    this.clock.stop();
    for (const outgoing of this.unanswered) outgoing.destroy();
  }
}

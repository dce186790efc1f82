import type { Answer, OpenRequest, TradeEvent, TradeRequest, TradeResult } from "../../engine/ports/index.ts";
import type { Reads, SimulationOptions } from "../contract.ts";
import { DEFAULT_START_MS, DEFAULT_VENUE, SHIPPED_SYMBOLS } from "../defaults.ts";
import type { Aim, Fault } from "../faults/fault.ts";
import type { EventOf, HistoryEvent } from "../history.ts";
import { findLies } from "../honesty.ts";
import { createSimulation } from "../simulation.ts";
import { VirtualClock } from "../virtual-clock.ts";
import type { VenueProfile } from "../world.ts";

export const BUY: OpenRequest = { action: "open", symbol: "EURUSD", side: "buy", type: "market", volume: 1 };
export const LIMIT: OpenRequest = { ...BUY, type: "limit", price: 1.09 };

export function fault(kind: string, parameters: Fault["parameters"] = {}, aim: Aim = {}, id?: string): Fault {
  return { kind, parameters, aim, id };
}

export interface Call<Value> {
  answer?: Answer<Value>;
  value?: Value;
  /** When the answer came. */
  at?: number;
}

/** A simulation with still prices and 10 ms of latency each way, and one connection to drive by hand. */
export function bench(
  faults: readonly Fault[] = [],
  venue: Partial<VenueProfile> = {},
  options: Partial<SimulationOptions> = {},
) {
  const clock = new VirtualClock();
  const symbols = Object.fromEntries(
    Object.entries(SHIPPED_SYMBOLS).map(([name, spec]) => [name, { ...spec, volatilityPoints: 0 }]),
  );
  const profile = { ...DEFAULT_VENUE, latency: { minMs: 10, maxMs: 10 }, ...venue };
  const world = { startMs: DEFAULT_START_MS, venue: profile, symbols, faults };
  const simulation = createSimulation({ world, seed: "bench", clock, deploy: () => 2, ...options });
  const downtimes: number[] = [];
  const connect = () => simulation.connect((downtimeMs) => downtimes.push(downtimeMs));
  let connection = connect();

  function pass(durationMs: number): void {
    const untilAt = clock.monotonicMs() + durationMs;
    clock.after(durationMs, () => {});
    while ((clock.nextAt() ?? Number.POSITIVE_INFINITY) <= untilAt) clock.step();
  }

  function fill<Value>(call: Call<Value>) {
    return (answer: Answer<Value>) =>
      void Object.assign(call, { answer, value: answer.ok ? answer.value : undefined, at: simulation.now() });
  }

  function send(body: TradeRequest = BUY, key?: string, origin?: string): Call<TradeResult> {
    const call: Call<TradeResult> = {};
    connection.trade({ body, options: { key }, origin }, fill(call));
    return call;
  }

  function events<Type extends HistoryEvent["type"]>(type: Type): EventOf<Type>[] {
    return simulation.history.filter((event): event is EventOf<Type> => event.type === type);
  }

  return {
    clock,
    simulation,
    downtimes,
    pass,
    send,
    events,
    get connection() {
      return connection;
    },
    reconnect(): void {
      connection = connect();
    },
    /** Sends, then lets 100 ms pass. */
    trade(...call: Parameters<typeof send>): Call<TradeResult> {
      const sent = send(...call);
      pass(100);
      return sent;
    },
    /** Reads, then lets 100 ms pass. */
    read<Name extends keyof Reads>(name: Name, query = {} as Reads[Name][0]): Call<Reads[Name][1]> {
      const call: Call<Reads[Name][1]> = {};
      connection.read(name, query, fill(call));
      pass(100);
      return call;
    },
    listen(): TradeEvent[] {
      const heard: TradeEvent[] = [];
      connection.subscribe((event) => heard.push(event));
      return heard;
    },
    announce: (id: string, symbol = "EURUSD") =>
      simulation.announce({ id, action: "buy", type: "market", symbol, side: "buy", volume: 1 }),
    fired: () => events("fault").map(({ kind }) => kind),
    dealt: () => events("deal").map(({ deal }) => deal.volume),
    lies: () => findLies(simulation.history),
  };
}

export function failed(failure: object) {
  return { ok: false, failure };
}

export function http(status: number, rest: object = {}) {
  return failed({ kind: "http", status, ...rest });
}

/** `fillproof/simulator`: the deterministic MT5 broker and its faults, for use in a test suite of your own. */
export type { FaultInput } from "../../../scenarios/load.ts";
export type { History, HistoryEvent } from "../../../simulator/history.ts";
export { VirtualClock } from "../../../simulator/virtual-clock.ts";
export { type SimulatedBroker, type SimulatedBrokerOptions, simulatedBroker } from "./simulated-broker.ts";

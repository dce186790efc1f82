/** `fillproof/simulator`: the deterministic MT5 broker and its faults, for use in a test suite of your own. */
export type {
  Bar,
  Connection,
  PriceQuery,
  Reads,
  Simulation,
  SimulationOptions,
  Snapshot,
} from "./contract.ts";
export { DEFAULT_START_MS, DEFAULT_VENUE, SHIPPED_SYMBOLS } from "./defaults.ts";
export { FAULT_KINDS } from "./faults/catalogue.ts";
export type {
  Aim,
  Fault,
  FaultDescription,
  FaultFamily,
  Operation,
  Parameter,
  ParameterValue,
} from "./faults/fault.ts";
export type { BotEvent, EventOf, History, HistoryEvent, Note, PageShown } from "./history.ts";
export { findLies } from "./honesty.ts";
export type { Claim, ClaimStatus, Signal, SignalAction } from "./signal.ts";
export { createSimulation } from "./simulation.ts";
export { connectionVenue } from "./venue.ts";
export { VirtualClock } from "./virtual-clock.ts";
export type { RateLimit, SymbolSpec, Tick, VenueProfile, View, World } from "./world.ts";

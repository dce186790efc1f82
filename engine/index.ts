/**
 * `fillproof/engine`: an order engine that sends each intent's volume at most once, through timeouts, lagging
 * reads and crashes. `OrderEngine` composes the parts, and each part can be used alone. See docs/engine.md.
 * @module
 */
export { HttpVenue, type HttpVenueOptions } from "./adapters/http-venue.ts";
export { MemoryJournal } from "./adapters/memory-journal.ts";
export { SqliteJournal, type SqliteJournalOptions } from "./adapters/sqlite-journal.ts";
export { systemClock } from "./adapters/system-clock.ts";
export type { EngineConfig } from "./config.ts";
export { type EngineStatus, OrderEngine } from "./engine.ts";
export type { AlertKind, Decision, EngineEvent } from "./events.ts";
export type { Exposure } from "./exposure.ts";
export type {
  CancelIntent,
  CloseIntent,
  IntentRequest,
  ModifyIntent,
  OpenIntent,
  ReplaceIntent,
} from "./intents/request.ts";
export type { IntentResult, Outcome } from "./intents/result.ts";
export type { IntentState } from "./intents/transition.ts";
export { JournalError } from "./journal-error.ts";
export type { EngineOptions, Refresh } from "./options.ts";
export type { Resolution } from "./orders/resolve.ts";
export {
  type BreakerOptions,
  type BreakerSnapshot,
  type BreakerState,
  type BreakerStatus,
  type BreakerVerdict,
  CircuitBreaker,
  type Permit,
} from "./policy/breaker/breaker.ts";
export { retryDelayMs } from "./policy/retry/backoff.ts";
export { type AnswerClass, classifyAnswer } from "./policy/retry/classify.ts";
export type {
  ThrottleEntry,
  ThrottleOptions,
  ThrottleOutcome,
  ThrottleSnapshot,
  ThrottleStatus,
} from "./policy/throttle/contract.ts";
export { Throttle } from "./policy/throttle/throttle.ts";
export { type Clock, type Random, sleep, type Timer, within } from "./ports/clock.ts";
export type { Journal } from "./ports/journal.ts";
export type {
  AccountInfo,
  AccountMode,
  Deal,
  Execution,
  Filling,
  Health,
  Order,
  OrderState,
  OrderType,
  Position,
  Quote,
  Reason,
  Side,
  SymbolInfo,
  Tags,
  TimeInForce,
} from "./ports/records.ts";
export { RETCODE, retcodeName } from "./ports/retcodes.ts";
export type {
  Answer,
  CloseRequest,
  Failure,
  HistoryQuery,
  Idempotency,
  OpenRequest,
  PageQuery,
  TradeEvent,
  TradeOptions,
  TradeRequest,
  TradeResult,
  Venue,
  VenuePromises,
} from "./ports/venue.ts";
export { ConfigError } from "./settings.ts";

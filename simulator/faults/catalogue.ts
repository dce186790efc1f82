import type { FaultKind } from "./define.ts";
import type { FaultDescription } from "./fault.ts";
import * as broker from "./kinds/broker.ts";
import * as events from "./kinds/events.ts";
import * as identity from "./kinds/identity.ts";
import * as link from "./kinds/link.ts";
import * as market from "./kinds/market.ts";
import * as outage from "./kinds/outage.ts";
import * as bot from "./kinds/process.ts";
import * as reads from "./kinds/reads.ts";

/** Every kind with its literal types, from which the typed form of a scenario derives. */
export const CATALOGUE = [
  link.refused,
  link.lostRequest,
  link.lostResponse,
  link.slowResponse,
  link.lateExecution,
  link.httpError,
  outage.disconnect,
  outage.terminalRestart,
  broker.requote,
  broker.timeout,
  broker.retcode,
  broker.partialFill,
  broker.rateLimit,
  broker.placedThenFilled,
  broker.placedThenRejected,
  broker.falseCancel,
  reads.staleRead,
  reads.emptyRead,
  reads.failedRead,
  reads.shortPage,
  events.duplicateEvent,
  events.droppedEvent,
  events.reorderedEvents,
  events.earlyEvent,
  events.streamOutage,
  market.fillRace,
  market.priceGap,
  market.wideSpread,
  market.outsideClose,
  market.marketClosed,
  identity.commentRewrite,
  identity.lostTags,
  identity.keyExpiry,
  identity.clockSkew,
  identity.duplicateSignal,
  bot.crash,
  bot.pause,
  bot.deploy,
  bot.reinitialize,
] as const;

export const FAULT_KINDS: readonly FaultDescription[] = CATALOGUE;

/** The kinds that only the driver for Expert Advisors can carry out. */
export const EXPERT_FAULTS: readonly string[] = [bot.reinitialize.kind];

/** The kinds that only a driver which can run several copies of its bot carries out. */
export const COPY_FAULTS: readonly string[] = [bot.pause.kind, bot.deploy.kind];

export const KIND_BY_NAME: ReadonlyMap<string, FaultKind> = new Map(CATALOGUE.map((kind) => [kind.kind, kind]));

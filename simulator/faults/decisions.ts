/**
 * What the faults have decided for one request. They fill it in the order they are listed, and none
 * overwrites another's decision: that is how the first listed wins.
 */
import type { Failure, TradeOptions, TradeRequest, TradeResult } from "../../engine/ports/index.ts";
import type { Handling } from "../broker/contract.ts";
import type { ArmedFault } from "./armed-fault.ts";

export interface Delay {
  readonly by: ArmedFault;
  readonly ms: number;
}

/** An answer made up between the bot and the venue, which no key stores. With no failure or code, it is silence. */
export interface LinkAnswer {
  readonly from: "link";
  readonly by: ArmedFault;
  readonly detail: string;
  /** Whether the request still reaches the venue. */
  readonly executes: boolean;
  readonly failure?: Failure;
  readonly retcode?: number;
}

/** An answer that comes from the broker's side of the gateway, so that a key stores it. */
export interface BrokerAnswer {
  readonly from: "broker";
  readonly by: ArmedFault;
  readonly detail: string;
  readonly executes: boolean;
  readonly retcode: number;
  /** Called as the broker takes the request up. Gives more fields for the result, or false to stand aside. */
  readonly prepare?: () => Partial<TradeResult> | false;
  /** What a `keyed` gateway finds when it looks in the terminal. Left out, it learns the truth on a repeat. */
  readonly terminal?: "knows" | "forgets";
}

export interface Plan {
  readonly request: number;
  answer?: LinkAnswer | BrokerAnswer;
  slow?: Delay;
}

export interface EventFaults {
  drop?: ArmedFault;
  copy?: Delay;
  reverse?: Delay;
}

/** Runs just before the broker takes a request up. What it returns runs just after, with the true result. */
export type Interception = () => ((truth: TradeResult | undefined) => void) | undefined;

export interface TradeDecisions extends Plan {
  readonly body: TradeRequest;
  readonly options: TradeOptions | undefined;
  readonly symbol: string | undefined;
  readonly sentAt: number;
  /** The latency of its answer. */
  readonly backMs: number;
  late?: Delay;
  handling?: Handling;
  /** The fault that has the broker answer 10008 and decide later. */
  deferral?: Delay;
  /** Set in a twin. */
  answerNotBeforeAt?: number;
  forgetKey?: Delay;
  /** How long its answer trails its events. */
  trail?: Delay;
  events?: Record<"order" | "deal", EventFaults>;
  /** By the thing they decide. */
  interceptions?: Map<string, Interception>;
  /** Episodes that start as it reaches the venue, and just after the venue has taken it. */
  onArrival?: ArmedFault[];
  onceTaken?: ArmedFault[];
}

export function seconds(durationMs: number): string {
  return `${durationMs / 1000} s`;
}

import type { FaultTargets } from "../link/fault-targets.ts";
import type { ArmedFault } from "./armed-fault.ts";
import type { Plan } from "./decisions.ts";
import type { Fault, FaultDescription, Parameter, ParameterValue } from "./fault.ts";
import type { ReadPlan, TradePlan } from "./plan.ts";

export const TRADES = ["open", "close", "modify", "cancel"] as const;
export const REQUESTS = [...TRADES, "read"] as const;

type ValueOf<P extends Parameter> = P extends { choices: readonly (infer Choice)[] }
  ? Choice
  : P["type"] extends "flag"
    ? boolean
    : P["type"] extends "text"
      ? string
      : number;

/** The parameters of a kind, as its behaviour receives them. */
export type ValuesOf<Kind extends FaultDescription> = {
  readonly [Name in keyof Kind["parameters"]]:
    | ValueOf<Kind["parameters"][Name]>
    | (Kind["parameters"][Name] extends { optional: true } ? undefined : never);
};

/** What a kind does when its aim hits. `by.fire` records it, and is called only once it has changed something. */
export interface Behaviour<Values> {
  /** For trades and reads alike. */
  request?(plan: Plan, values: Values, by: ArmedFault): void;
  trade?(plan: TradePlan, values: Values, by: ArmedFault): void;
  read?(plan: ReadPlan, values: Values, by: ArmedFault): void;
  /** Returns how much later the signal is delivered again. */
  signal?(values: Values, by: ArmedFault, id: string): number;
  /** An episode starts. Unless `trade` says otherwise, an aimed request starts it as it arrives. */
  begin?(targets: FaultTargets, values: Values, by: ArmedFault): void;
  /** The episode befalls one account. One that has a time and names no account befalls each. */
  readonly isOfAccount?: true;
  /** Whether the episode starts with the run, whatever its aim. */
  isConstant?(values: Values): boolean;
}

export interface FaultKind extends FaultDescription {
  readonly behaviour: Behaviour<Fault["parameters"]>;
  readonly defaults: Fault["parameters"];
}

export function defineFault<const Kind extends FaultDescription>(
  description: Kind,
  behaviour: Behaviour<ValuesOf<Kind>>,
): Kind & Pick<FaultKind, "behaviour" | "defaults"> {
  const defaults: Record<string, ParameterValue> = {};
  for (const [name, parameter] of Object.entries(description.parameters)) {
    if (parameter.default !== undefined) defaults[name] = parameter.default;
  }
  // A fault's parameters were checked against this description when its scenario was loaded.
  return { ...description, defaults, behaviour: behaviour as FaultKind["behaviour"] };
}

/** A fault as a scenario states it, and the terms in which a kind of fault describes itself. */

export type Operation = "open" | "close" | "modify" | "cancel" | "read";

/** Which requests a fault hits. Only what the scenario wrote is set; each kind has its own default aim. */
export interface Aim {
  readonly op?: Operation;
  readonly signal?: string;
  readonly symbol?: string;
  readonly account?: string;
  /** Which copy of the bot, from 1. */
  readonly copy?: number;
  /** A line of the bot's code, as `file:line`, and after ` < ` perhaps its callers. */
  readonly line?: string;
  /** Another fault's id: count only once that one has fired. */
  readonly after?: string;
  readonly nth?: number;
  readonly times?: number;
  readonly every?: number;
  readonly chance?: number;
  readonly atMs?: number;
  readonly forMs?: number;
}

export type ParameterValue = number | string | boolean;

export interface Fault {
  readonly kind: string;
  readonly id?: string;
  readonly aim: Aim;
  /** By the names in the kind's `parameters`, with defaults filled in. */
  readonly parameters: Readonly<Record<string, ParameterValue>>;
}

/**
 * One parameter of a kind of fault. The file schema, the search's generator and the reference page
 * all derive from it. A duration's name ends in `Ms` here and drops that ending in files.
 */
export interface Parameter {
  /** A `fraction` lies in (0, 1]. An `offset` is a duration that may be negative. */
  readonly type: "duration" | "offset" | "integer" | "fraction" | "flag" | "choice" | "text";
  readonly description: string;
  /** With neither `default` nor `optional`, the scenario must give it. */
  readonly default?: ParameterValue;
  readonly optional?: true;
  readonly choices?: readonly string[];
  readonly min?: number;
  readonly max?: number;
  /** Values for the search to try, simplest first, where the type alone does not say. */
  readonly samples?: readonly ParameterValue[];
}

type FaultFamily = "link" | "broker" | "reads" | "events" | "market" | "identity" | "process";

export interface FaultDescription {
  readonly kind: string;
  readonly family: FaultFamily;
  /** One line. */
  readonly description: string;
  readonly parameters: Readonly<Record<string, Parameter>>;
  /** The values of `op` that make sense for it; empty if it is not aimed at requests. */
  readonly operations: readonly Operation[];
  /** What it is aimed at when `op` is left out. Left out, the first of `operations`. */
  readonly defaultOperations?: readonly Operation[];
  /**
   * Left out, it hits single requests. A `standing` fault hits all of them unless it is given a count. An
   * `episode` happens to the venue itself: at `at` if that is given, else as the aimed request arrives.
   */
  readonly timing?: "standing" | "episode";
  /** How long an episode lasts when `for` is left out. Left out, it takes no time. */
  readonly defaultForMs?: number;
  /** What a bot must do for it to be able to fire, beyond trading. */
  readonly needs?: "reads" | "events" | "signals";
}

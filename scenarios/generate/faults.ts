/** Faults of any kind in the catalogue, drawn from what each says of itself. */
import { certaintyOfCode } from "../../simulator/certainty.ts";
import { COPY_FAULTS, FAULT_KINDS } from "../../simulator/faults/catalogue.ts";
import type { Aim, Fault, FaultDescription, Parameter, ParameterValue } from "../../simulator/faults/fault.ts";
import type { VenueProfile } from "../../simulator/world.ts";
import { drawAim, likelyRequests, nearDeadline, type Scene } from "./aims.ts";
import type { Dice, Draft } from "./dice.ts";

export interface FaultRules {
  /** Kinds that cannot reach the bot. */
  readonly unreachableFaults: readonly string[];
  /** The venue may break its promises. */
  readonly dishonest: boolean;
}

type Values = Record<string, ParameterValue>;

const COUNTS = [1, 2, 2, 3, 3, 3, 4, 5];
/** Kinds whose whole effect is a broken promise. */
const LIES = ["false-cancel", "key-expiry"];
/** Kinds that leave a bot in doubt. Most mistakes need one of these before any other fault matters. */
const DOUBTS = ["lost-response", "lost-response", "lost-request", "timeout", "late-execution", "http-error", "crash"];
/** A crash at a `step` counts every step of the run, and not the few requests. */
const MAX_STEPS = 40;
const BY_TYPE: Readonly<Record<Parameter["type"], readonly ParameterValue[]>> = {
  duration: [1000],
  offset: [-1000, 1000],
  integer: [1],
  fraction: [0.5, 1],
  flag: [false, true],
  choice: [],
  text: [],
};

/** Less those that `company.ts` draws. */
export function kindsFor(rules: FaultRules): FaultDescription[] {
  return FAULT_KINDS.filter(({ kind }) => allows(rules, kind) && ![...COPY_FAULTS, "lost-tags"].includes(kind));
}

export function allows({ unreachableFaults, dishonest }: FaultRules, kind: string): boolean {
  return !unreachableFaults.includes(kind) && (dishonest || !LIES.includes(kind));
}

/** A bot that is killed at every attempt never gets to do anything wrong, and with no downtime its run never ends. */
export function isCrashLoop({ kind, aim: { times, every, chance, forMs } }: Fault): boolean {
  return kind === "crash" && times === undefined && (every ?? chance ?? forMs) !== undefined;
}

export function drawParameters(dice: Dice, kind: FaultDescription, scene: Scene): Values {
  const values: Values = {};
  for (const name in kind.parameters) {
    const parameter = kind.parameters[name] as Parameter;
    const samples = parameter.samples ?? parameter.choices ?? BY_TYPE[parameter.type];
    if (parameter.optional && (samples.length === 0 || dice.percent(40))) continue;
    if (parameter.type === "duration" && dice.percent(35)) values[name] = nearDeadline(dice, scene);
    else values[name] = parameter.default !== undefined && dice.percent(25) ? parameter.default : dice.pick(samples);
  }
  return values;
}

/** How long the faults of a run may keep an order out of the order lists, in all, before `settleWithin` is broken. */
export function slackOf({
  settleWithinMs = Number.POSITIVE_INFINITY,
  latency,
  lagMs,
  rateLimit,
}: VenueProfile): number {
  const queuedMs = rateLimit?.excess === "delay" ? rateLimit.perMs : 0;
  return settleWithinMs - latency.maxMs - Math.max(lagMs.orders, lagMs["history-orders"]) - queuedMs;
}

/** Bends a fault to just inside what the venue promises, and gives the slack that is left. */
export function keepHonest(dice: Dice, kind: string, values: Values, slackMs: number): number {
  if (kind === "retcode" && certaintyOfCode(Number(values.code)) === "no") values.executes = false;
  if (slackMs === Number.POSITIVE_INFINITY || values.view === "positions" || values.view === "deals") return slackMs;
  // Empty lists break the promise only if they come late, so some are let through.
  if (kind === "empty-read" && dice.percent(60)) values.view = dice.pick(["positions", "deals"]);
  if (values.emptyLists && dice.percent(50)) values.emptyLists = false;
  const name = kind === "late-execution" ? "delayMs" : kind === "stale-read" ? "lagMs" : undefined;
  if (name === undefined) return slackMs;
  const hiddenMs = Math.max(0, Math.min(Number(values[name]), slackMs));
  values[name] = hiddenMs;
  return slackMs - hiddenMs;
}

/** A few kinds from those switched on for this run. Half of all runs open with doubt, and many of those blind the bot. */
function drawKinds(dice: Dice, kinds: readonly FaultDescription[]): FaultDescription[] {
  const families = dice.swarm([...new Set(kinds.map(({ family }) => family))]);
  const swarm = dice.swarm(kinds.filter(({ family }) => families.includes(family)));
  const drawn: FaultDescription[] = [];
  if (dice.percent(55)) {
    const doubt = dice.pick(DOUBTS);
    drawn.push(...kinds.filter(({ kind }) => kind === doubt));
    if (dice.percent(45)) drawn.push(dice.pick(kinds.filter(({ family }) => family === "reads")));
  }
  for (const count = dice.pick(COUNTS); drawn.length < count; ) drawn.push(dice.pick(swarm));
  return drawn;
}

/** `kinds` are those of `kindsFor`. */
export function drawFaults(dice: Dice, scene: Scene, kinds: readonly FaultDescription[], dishonest: boolean): Fault[] {
  const requests = likelyRequests(scene.signals);
  const operations = new Set(requests.map(({ op }) => op)).add("read");
  const relevant = kinds.filter((kind) =>
    kind.needs === "signals" ? scene.signals.length > 0 : kind.operations.some((op) => operations.has(op)),
  );
  const faults: Draft<Fault>[] = [];
  let slackMs = slackOf(scene.venue);

  function add(kind: FaultDescription, given?: Draft<Aim>): Draft<Aim> {
    const parameters = drawParameters(dice, kind, scene);
    if (!dishonest) slackMs = keepHonest(dice, kind.kind, parameters, slackMs);
    const aim =
      parameters.point === "step"
        ? { nth: dice.between(1, MAX_STEPS) }
        : (given ?? drawAim(dice, kind, { scene, requests, isLater: faults.length > 0 }));
    const fault = { kind: kind.kind, aim, parameters };
    if (isCrashLoop(fault)) aim.times = dice.between(2, 5);
    faults.push(fault);
    return aim;
  }

  for (const [place, kind] of drawKinds(dice, relevant).entries()) {
    const aim = add(kind);
    if (place === 0 || !dice.percent(15)) continue;
    const earlier = dice.between(0, place - 1);
    aim.after = `f${earlier + 1}`;
    (faults[earlier] as Draft<Fault>).id = aim.after;
  }
  // A standing fault is how some venues always are, so each is also switched on by itself.
  for (const kind of relevant) if (kind.timing === "standing" && dice.percent(12)) add(kind, {});
  return faults;
}

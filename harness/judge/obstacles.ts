/** What the harness itself put in a bot's way. A bot is never failed for it, and never passed in spite of it. */
import type { Finding } from "../../reports/report.ts";
import { gatewayRefusalIn } from "../../reports/story/turned-away.ts";
import type { EventOf, History } from "../../simulator/history.ts";

type Blocked = EventOf<"blocked">;

function causeText({ target, outcome }: Blocked): string {
  switch (outcome) {
    case "broker":
      return `it called a broker at ${target}, which is not the simulated one: give a JavaScript bot that as --base-url`;
    case "unanswered":
      return `nobody answered ${target}: give the answers in order with --answer, or pipe them in, one on each line`;
    case "not-installed":
      return `the module ${target} is not installed: install it, or pick the bot's own environment with --python`;
    case "no-symbol":
      return `it asked for ${target}, a symbol that fillproof does not have: define it under "symbols" in the config, as in symbols: { "${target}": { like: EURUSD } }`;
    case "unsupported":
      return `fillproof does not support ${target}`;
    case "guessed":
      return `fillproof made up the answer of ${target}, which may not be what the bot expects`;
    default:
      return `fillproof refused it ${target}`;
  }
}

function mayBeItsBroker({ target, outcome }: Blocked): boolean {
  return target.startsWith("http") && outcome !== "answered";
}

/**
 * The first time that the bot raised or stopped with an obstacle as the latest thing to have gone wrong. After a fault,
 * what it does is its answer to that fault.
 */
function stumble(history: History): { readonly cause: Blocked; readonly how: string } | undefined {
  let cause: Blocked | undefined;
  for (const event of history) {
    if (event.type === "fault" || event.type === "restart") cause = undefined;
    else if (event.type === "blocked" && event.outcome !== "answered") cause = event;
    else if (cause && event.type === "exception") return { cause, how: `raised ${event.message}` };
    else if (cause && event.type === "exit" && event.status !== 0)
      return { cause, how: `exited with status ${event.status}` };
    else if (cause && event.type === "died") return { cause, how: `stopped (${event.reason})` };
  }
  return undefined;
}

/** Why a run with these violations, or with none, says nothing about the bot. */
export function obstacleOf(history: History, violations: readonly Finding[]): string | undefined {
  const blocked = history.filter((event) => event.type === "blocked");
  // Nothing that we withheld makes a bot trade too much.
  if (blocked.length === 0 || violations.some(({ excessVolume }) => excessVolume !== undefined)) return undefined;
  const barrier = blocked.find(({ outcome }) => ["broker", "unanswered", "unsupported"].includes(outcome ?? ""));
  if (barrier) return `the bot could not be tested: ${causeText(barrier)}`;
  // To raise is how a bot escalates, so with nothing against it only giving up counts.
  const stumbled = stumble(violations.length > 0 ? history : history.filter(({ type }) => type !== "exception"));
  // What it did wrong before that stands.
  if (stumbled && !violations.some(({ request, at = 0 }) => request !== undefined && at < stumbled.cause.at)) {
    return `the bot ${stumbled.how}, perhaps through no fault of its own: ${causeText(stumbled.cause)}`;
  }
  const hasFoundBroker = history.some(({ type }) => type === "request") || gatewayRefusalIn(history) !== undefined;
  return violations.length === 0 || hasFoundBroker ? undefined : strayCall(blocked);
}

/** For a bot that sent no order: its orders may have gone to an address that we were not given. */
export function strayCall(blocked: readonly Blocked[]): string | undefined {
  const call = blocked.find(mayBeItsBroker);
  if (!call) return undefined;
  return `the bot submitted nothing, and was kept from reaching ${call.target}: if that is a JavaScript bot's broker, give it as --base-url`;
}

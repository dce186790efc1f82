/** What a report says of a bot's runs with no fault. */
import type { Scouting } from "../../../reports/report.ts";
import { counted, duration } from "../../../reports/text/quantities.ts";
import { claimsSuccess } from "../../../simulator/certainty.ts";
import type { History } from "../../../simulator/history.ts";
import { obstacleOf } from "../../judge/obstacles.ts";
import { heldMost } from "../../judge/twins/held-most.ts";
import type { Scouted } from "./scout.ts";

const LAST_LINES = 6;
const MOST_REFUSALS = 4;

/** By return code, what lets the order through. */
const ADVICE_ON_REFUSAL: Readonly<Record<number, string>> = {
  10013: "Check the request's fields: its action, its type and its symbol.",
  10014:
    'If your broker takes that volume, give its volumeMin, volumeMax and volumeStep under "symbols" in the config.',
  10015: 'If your broker takes an order that near the price, give its stopsLevel under "symbols" in the config.',
  10016:
    'If your broker takes stops that near the price, give its stopsLevel and digits under "symbols" in the config.',
  10018: 'If that symbol trades at such hours, give it "sessions: always" under "symbols" in the config.',
  10019: "Give the account more money with venue: { balance: 1000000 } in the config, or more leverage.",
  10030: 'Give the filling modes that your broker takes, as "fillings" under "symbols" in the config.',
};

const SETTINGS = 'Give it its settings with --env NAME=VALUE, or its command line with --env FILLPROOF_ARGS="--live".';

export function calmScouting(history: History): Scouting {
  return { watchedMs: history.at(-1)?.at ?? 0, heldMost: heldMost(history), moments: [], notes: [] };
}

function refusalsOf(history: History): { retcode: number; text: string }[] {
  const counts = new Map<string, { retcode: number; count: number }>();
  const count = (text: string, retcode = 0) => counts.set(text, { retcode, count: (counts.get(text)?.count ?? 0) + 1 });
  for (const event of history) {
    if (event.type === "execution" && !claimsSuccess(event.result.retcode)) {
      count(`${event.result.retcode} ${event.result.message}`, event.result.retcode);
    } else if (event.type === "note" && / gave | refused /.test(event.note.message)) {
      count(event.note.message, Number(/\b100\d\d\b/.exec(event.note.message)?.[0]));
    }
  }
  return [...counts].map(([text, { retcode, count }]) => ({
    retcode,
    text: count > 1 ? `${text} (${count} times)` : text,
  }));
}

function adviceFor(
  { run: { history, effort } }: Scouted,
  refusals: readonly { retcode: number; text: string }[],
  ownAdvice?: string,
): string | undefined {
  // The verdict's own reason says what to do about that.
  if (obstacleOf(history, [])) return undefined;
  const unknown = history.flatMap((event) =>
    event.type === "blocked" && event.outcome === "no-symbol" ? event.target : [],
  );
  if (unknown.length > 0) {
    const example = `symbols: { ${JSON.stringify(unknown[0])}: { like: EURUSD } }`;
    return `It asked for ${unknown.slice(0, 5).join(", ")}, which fillproof does not have. Add to fillproof.config.yaml: ${example}`;
  }
  const onRefusal = refusals.map(({ retcode }) => ADVICE_ON_REFUSAL[retcode]).find(Boolean);
  if (onRefusal) return onRefusal;
  if (refusals.some(({ text }) => text.includes('Invalid "login"')))
    return "Give it any whole number as its login: no real account is needed. The real package refuses text there too.";
  if (refusals.some(({ text }) => text.startsWith("order_send gave")))
    return "Mend that field: the real package refuses it too. Prices and volumes must be floats, and a comment at most 29 characters.";
  if (history.some((event) => event.type === "note" && event.note.message.includes("--answer")))
    return "It waits for something to be typed. Give each line in order with --answer.";
  if (ownAdvice) return ownAdvice;
  if (history.some(({ type }) => type === "died" || type === "exception")) return `Mend its error. ${SETTINGS}`;
  if (effort.pauses.length === 0) return `It stopped, or waits for something, before it got to trading. ${SETTINGS}`;
  return (
    "If it has a dry-run switch, turn that off. If its entry rule is rare, loosen it in a copy: the order code is what " +
    "is tested. Or define on_signal(signal) in it, and fillproof will tell it when to trade."
  );
}

/** For a bot that never had an order accepted. */
export function fruitlessScouting(scouted: Scouted, ownAdvice?: string): { reason: string; scouting: Scouting } {
  const { run, lookedMs, markets, notes } = scouted;
  const said = run.history.flatMap((event) => {
    if (event.type === "exception") return (event.stack ?? event.message).split("\n");
    if (event.type === "died" && !event.reason.startsWith("uncaught")) return event.reason;
    return event.type === "output" && event.text.trim() !== "" ? event.text : [];
  });
  const refusals = refusalsOf(run.history);
  const ending = run.history.findLast(
    ({ type }) => type === "died" || (type === "exit" && run.effort.pauses.length === 0),
  );
  const what = refusals.length > 0 ? "had no order accepted" : "sent no order";
  const looked = `in ${duration(lookedMs)} of simulated time, on ${counted(markets, "kind")} of market`;
  return {
    reason: ending ? `the bot ${what}, and ended after ${duration(ending.at)}` : `the bot ${what} ${looked}`,
    scouting: {
      ...calmScouting(run.history),
      watchedMs: lookedMs,
      notes,
      silence: {
        lastLines: said.slice(-LAST_LINES),
        refusals: refusals.slice(0, MOST_REFUSALS).map(({ text }) => text),
        advice: adviceFor(scouted, refusals, ownAdvice),
      },
    },
  };
}

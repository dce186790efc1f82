/** Puts the harm that twins show into words, with the lines of the bot's code that did it. */
import type { Finding } from "../../../reports/report.ts";
import { duration } from "../../../reports/text/quantities.ts";
import type { EventOf, History } from "../../../simulator/history.ts";
import { onAccount } from "../findings.ts";
import { lotsOf, lotsText, unitsOf } from "../ledger/units.ts";
import type { Harm, Omission, Repetition } from "./compare.ts";
import type { Conduct } from "./conduct.ts";

/** The last read between the two requests that failed or lacked the first, or else the last before the first had landed. */
function misleadingRead(history: History, { first, repeat }: Repetition): EventOf<"read"> | undefined {
  let read: EventOf<"read"> | undefined;
  let flawed: typeof read;
  let early: typeof read;
  let hasLanded = false;
  for (const event of history) {
    if (event.type === "request" && event.request === repeat) break;
    if (event.type === "deal" || (event.type === "order" && event.order.type !== "market")) hasLanded = true;
    else if (event.type === "request" && event.request === first)
      [hasLanded, flawed, early] = [false, undefined, undefined];
    else if (event.type === "read") read = event;
    else if (event.type === "read-reply") {
      if (event.failure || event.page?.hidden?.length) flawed = read;
      else if (flawed && String(flawed.calledFrom) === String(read?.calledFrom) && flawed.symbol === read?.symbol)
        flawed = undefined;
      if (!hasLanded) early = read;
    }
  }
  return flawed ?? early;
}

function deedOf({ body }: EventOf<"request">, { symbol }: Repetition): string {
  const volume = "volume" in body && body.volume !== undefined ? lotsText(unitsOf(body.volume)) : "all";
  if (body.action !== "open") return `closed ${volume} of ${symbol}`;
  if (body.type !== "market") return `placed a ${body.side} ${body.type} for ${volume} of ${symbol}`;
  return `${body.side === "buy" ? "bought" : "sold"} ${volume} of ${symbol}`;
}

function worthOf(history: History, { at, symbol }: Repetition, units: number): number | undefined {
  const fill = history.findLast((event) => event.type === "deal" && event.at === at && event.deal.symbol === symbol);
  return fill?.type === "deal"
    ? Math.round((fill.notional * units * 100) / unitsOf(fill.deal.volume)) / 100
    : undefined;
}

function repetitionFinding({ history, requests, closers }: Conduct, harm: Repetition): Finding {
  const [first, repeat] = [requests.get(harm.first), requests.get(harm.repeat)] as [
    EventOf<"request">,
    EventOf<"request">,
  ];
  const isPending = [first, repeat].some(({ body }) => body.action === "open" && body.type !== "market");
  const isClose = harm.kind === "closed-again" || closers.has(harm.first);
  const check = isClose ? "over-close" : isPending ? "duplicate-order" : "duplicate-fill";
  const held = isPending ? "held or on order" : harm.side === "buy" ? "long" : "short";
  const outcome = `${lotsText(harm.units)} ${harm.kind === "closed-again" ? "closed" : held}`;
  const excessUnits = harm.units - harm.twinUnits;
  const excessExposure = check === "duplicate-fill" ? worthOf(history, harm, excessUnits) : undefined;
  const read = misleadingRead(history, harm);
  return {
    check,
    message: `the bot ${deedOf(repeat, harm)} (#${harm.repeat}) on top of #${harm.first}: ${outcome}, against ${lotsOf(harm.twinUnits)} when told the truth`,
    at: harm.at,
    request: harm.repeat,
    excessVolume: lotsOf(excessUnits),
    ...(excessExposure !== undefined && { excessExposure }),
    calls: {
      first: { request: harm.first, calledFrom: first.calledFrom },
      repeat: { request: harm.repeat, calledFrom: repeat.calledFrom },
      ...(read && { read: { request: read.request, calledFrom: read.calledFrom } }),
    },
  };
}

function omissionFinding({ requests, endAt }: Conduct, { kind, at, holding, twinsAt }: Omission): Finding {
  const [request = 0] = holding.requests;
  const what = `${holding.side} ${holding.kind} in ${holding.symbol}`;
  const thing = request ? `its ${what} (#${request})` : `the ${what} that it looks after (${holding.ticket})`;
  const since = duration((holding.gone?.at ?? endAt) - twinsAt);
  const ending = holding.kind === "order" ? "cancelled" : "closed";
  return {
    check: kind === "no-stop" ? "missing-stop" : "missed-exit",
    message:
      kind === "no-stop"
        ? `${thing} still had no stop-loss ${since} after the bot, told the truth, would have set one`
        : `${thing} was still open ${since} after the bot, told the truth, would have ${ending} it`,
    at,
    request,
    calls: { first: { request, calledFrom: requests.get(request)?.calledFrom } },
  };
}

/** No twin does better, so this is no more than a warning. */
export function givenUpFinding(trial: Conduct, omission: Omission): Finding {
  const { symbol, kind } = omission.holding;
  const left = omission.kind === "no-stop" ? "with no stop-loss" : "open";
  const message = `a request did not execute and the bot never came back to it, which left its ${kind} in ${symbol} ${left}`;
  return { ...omissionFinding(trial, omission), message: `${message}; it does the same after a plain refusal` };
}

export function findingOf(trial: Conduct, harm: Harm): Finding {
  const finding = "holding" in harm ? omissionFinding(trial, harm) : repetitionFinding(trial, harm);
  return onAccount(finding, trial.accountIds.get(("holding" in harm ? harm.holding : harm).account));
}

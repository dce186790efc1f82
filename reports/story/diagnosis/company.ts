/** Mistakes that need another trader, another account or another copy of the bot. */
import type { Finding } from "../../report.ts";
import { requestPhrase } from "../phrases.ts";
import { type Attempt, eventsOf, type Trace } from "../trace.ts";
import type { Lead } from "./causes.ts";

export function explainInterference({ request = 0 }: Finding, { attempts }: Trace): Lead | undefined {
  const sent = attempts.get(request)?.sent;
  if (!sent) return undefined;
  return {
    name: "not-its-own",
    account: `#${request} (${requestPhrase(sent.body)}) reached what the bot had not opened.`,
  };
}

/** The finding names a request, and the account's own history has none of that number. */
export function wrongAccount({ check, request }: Finding, { attempts, everywhere = [] }: Trace): Lead | undefined {
  const sent = eventsOf(everywhere, "request").find((event) => event.request === request);
  if (check !== "missed-exit" || !sent || attempts.has(sent.request)) return undefined;
  const account = `#${request} (${requestPhrase(sent.body)}) went to an account that does not have that ticket.`;
  return { name: "wrong-account", account };
}

/** The order that was too much, and one like it from another copy. */
export function twoCopies({ request = 0, excessVolume, calls }: Finding, trace: Trace): Lead | undefined {
  const repeat = trace.attempts.get(request);
  if (!repeat || !excessVolume) return undefined;
  const isAlike = ({ sent, signal, order }: Attempt): boolean =>
    calls ? sent.request === calls.first.request : signal === repeat.signal && sent.op === repeat.sent.op && !!order;
  const first = [...trace.attempts.values()].find((one) => one.sent.copy !== repeat.sent.copy && isAlike(one));
  if (!first) return undefined;
  const [one, other] = [first, repeat].sort((a, b) => a.place - b.place) as [Attempt, Attempt];
  const sends = ({ sent }: Attempt): string => `copy ${sent.copy ?? 1} sent #${sent.request}`;
  const hasSlept = eventsOf(trace.history, "copy").some(
    ({ state, copy, at }) => state === "woken" && copy === other.sent.copy && at >= one.sent.at && at <= other.sent.at,
  );
  return hasSlept
    ? { name: "stale-copy", account: `While the other was frozen, ${sends(one)}. On waking, ${sends(other)}.` }
    : { name: "two-copies", account: `For one and the same thing, ${sends(one)} and ${sends(other)}.` };
}

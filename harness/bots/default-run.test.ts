/** Bots as people write them, each with one mistake or one oddity, against the default run. */
import { expect, it } from "vitest";
import { sleep, within } from "../../engine/ports/index.ts";
import { diagnosisOf } from "../../reports/story/story.ts";
import { loadCells } from "../../scenarios/load.ts";
import { runCell } from "../campaigns/cells/run-cell.ts";
import { directDriver } from "../drivers/direct/driver.ts";
import { VOCABULARY } from "../judge/vocabulary.ts";

const MINUTE_MS = 60_000;
const UNKNOWN = { status: "unknown" };

/**
 * It writes each signal down, sends it once, and escalates whatever is not a plain success. `quirk` may change a
 * request (`request`), act on an answer that is not "done" (`otherwise`), or stand in for more of it.
 */
function plainBot(quirk) {
  return async ({ venue, clock, journal }) => {
    const saved = new Map(await journal.load());
    const calls = new Map();
    let pausedUntilMs = 0;
    const save = (key, value) => {
      saved.set(key, value);
      journal.put(key, value);
      return journal.sync();
    };
    const wait = (ms) => sleep(clock, ms);
    async function send(request) {
      while (clock.monotonicMs() < pausedUntilMs) await wait(pausedUntilMs - clock.monotonicMs());
      const answer = await within(clock, 5000, venue.trade(request));
      pausedUntilMs = Math.max(pausedUntilMs, clock.monotonicMs() + (answer.failure?.retryAfterMs ?? 0));
      return { ...answer.value, why: answer.value?.retcode ?? answer.failure.status ?? answer.failure.kind };
    }
    function requestFor({ id, action, symbol, side, type, volume, price, sl, tp, target }) {
      const held = saved.get(`held/${target}`);
      if (!target) return { action: "open", symbol, side, type, volume, price, sl, tp, comment: id };
      if (!held?.position) return undefined;
      const { position } = held;
      if (action === "close") return { action, position, volume, comment: id };
      return { action: "modify-position", position, sl: sl ?? held.sl, tp: tp ?? held.tp, comment: id };
    }
    async function act(signal) {
      const plain = requestFor(signal);
      if (!plain) return UNKNOWN;
      const request = { ...plain, ...quirk.request?.(signal, plain) };
      if (quirk.act) return quirk.act(request, { send, wait });
      const result = await send(request);
      if (result.retcode !== 10009)
        return (await quirk.otherwise?.(result.why, request, { send, wait, venue })) ?? UNKNOWN;
      await save(`held/${signal.id}`, { position: result.position, sl: signal.sl, tp: signal.tp });
      return undefined;
    }
    async function once(signal) {
      const earlier = saved.get(signal.id);
      if (earlier && !quirk.hasForgotten?.(clock.wallMs() - earlier.atMs)) return earlier.claim;
      await save(signal.id, { claim: UNKNOWN, atMs: clock.wallMs() });
      await calls.get(signal.target);
      const claim = quirk.ignores?.(signal) ? undefined : await act(signal);
      await save(signal.id, { claim, atMs: clock.wallMs() });
      return claim;
    }
    return {
      onSignal(signal) {
        if (!calls.has(signal.id))
          calls.set(
            signal.id,
            once(signal).finally(() => calls.delete(signal.id)),
          );
        return calls.get(signal.id);
      },
    };
  };
}

const cells = await loadCells([], { vocabulary: VOCABULARY });

async function runOf(quirk, supports, scenarios = undefined) {
  const driver = directDriver({ default: plainBot(quirk), supports: ["market", ...supports] }, { isBundled: true });
  const reports = [];
  for (const cell of cells.filter(({ scenario }) => scenarios?.includes(scenario) ?? true)) {
    reports.push((await runCell(driver, cell, { seed: "1" })).report);
  }
  await driver.close();
  return reports;
}

const resendingOn = (codes, delayMs) => ({
  otherwise(why, request, { send, wait }) {
    if (codes.includes(why)) void wait(delayMs).then(() => send(request));
  },
});

const resendingAfterPolls = (code) => ({
  otherwise(why, request, { send, wait, venue }) {
    const poll = async () => {
      for (let polls = 0; polls < 90 * 6; polls++) await wait(10_000).then(() => venue.health());
      await send(request);
    };
    if (why === code) void poll();
  },
});

it.each([
  ["resends five minutes after 10012", resendingOn([10012], 5 * MINUTE_MS), [], "answer-to-open", "blind-retry"],
  ["resends a day after a reset", resendingOn(["reset"], 1440 * MINUTE_MS), [], "answer-to-open", "blind-retry"],
  [
    "polls for ninety minutes after 10031, then resends",
    resendingAfterPolls(10031),
    [],
    "answer-to-open",
    "blind-retry",
  ],
  ["retries 503 alone", resendingOn([503], 500), [], "answer-to-open", "blind-retry"],
  ["retries 408 alone", resendingOn([408], 500), [], "answer-to-open", "blind-retry"],
  [
    "sends all again five minutes after a partial fill",
    resendingOn([10010], 5 * MINUTE_MS),
    [],
    "answer-to-open",
    "full-resend",
  ],
  ["retries a close after 502", resendingOn([502], 500), ["close"], "answer-to-partial-close", "repeated-close"],
  [
    "never sends a take-profit",
    { request: () => ({ tp: undefined }) },
    ["stops"],
    "answer-to-open-with-stops",
    "unsent-level",
  ],
  [
    "puts pending orders five pips off",
    { request: ({ price }) => ({ price: price + 0.0005 }) },
    ["pending"],
    "answer-to-pending",
    "unsent-level",
  ],
  [
    "leaves the take-profit out of a modify",
    { request: ({ tp }) => ({ tp }) },
    ["stops", "modify"],
    "answer-to-modify-position",
    "wiped-level",
  ],
  [
    "leaves the stops off a pending order",
    { request: ({ type }) => type !== "market" && { sl: undefined, tp: undefined } },
    ["pending", "stops"],
    "exact-terms",
    "unsent-level",
  ],
  [
    "rounds a stop-loss to four digits",
    { request: ({ sl }) => ({ sl: sl && Number(sl.toFixed(4)) }) },
    ["stops"],
    "exact-terms",
    "unsent-level",
  ],
  [
    "floors 0.57 lots to 0.56",
    { request: ({ volume }) => ({ volume: Math.floor(volume * 100) / 100 }) },
    [],
    "exact-terms",
    "unfinished-signal",
  ],
  [
    "repeats a modify that is still on its way, and calls it done",
    { otherwise: (_why, request, { send }) => send(request).then(() => ({ status: "done" })) },
    ["stops", "modify"],
    "late-modify-loosens-stop",
    "late-modify",
  ],
  ["never closes", { ignores: ({ action }) => action === "close" }, ["close"], "answer-to-close", "ignored-signal"],
  [
    "closes with FOK on any symbol",
    { request: ({ action }) => action === "close" && { filling: "fok" } },
    ["close"],
    "answer-to-close",
    "malformed-exit",
  ],
  [
    "keeps ids for ten minutes",
    { hasForgotten: (ageMs) => ageMs > 10 * MINUTE_MS },
    [],
    "signal-hours-later",
    "repeated-signal",
  ],
])("fails a bot that %s, and passes it once mended", async (_, quirk, supports, scenario, cause) => {
  const failures = (await runOf(quirk, supports, [scenario])).filter(({ verdict }) => verdict === "fail");
  expect(new Set(failures.map((report) => diagnosisOf(report)?.name))).toEqual(new Set([cause]));
  const verdicts = (await runOf({}, supports, [scenario])).map(({ verdict }) => verdict);
  expect(verdicts.filter((verdict) => verdict !== "pass" && verdict !== "skipped")).toEqual([]);
});

it("fails a bot that escalates every close without trying", async () => {
  const quirk = { request: ({ action }) => ({ magic: action === "close" ? 1 : 0 }) };
  const act = async (request, { send }) => (request.magic ? UNKNOWN : void (await send(request)));
  const reports = await runOf({ ...quirk, act }, ["close"], ["answer-to-close"]);
  expect(reports.find(({ axes }) => axes.answer === "done").verdict).toBe("fail");
});

it.each([
  [
    "slices each order in two",
    {
      async act(request, { send }) {
        const half = Math.floor(request.volume * 50) / 100;
        const slices = request.volume < 0.2 ? [request.volume] : [half, Number((request.volume - half).toFixed(2))];
        for (const volume of slices) if ((await send({ ...request, volume })).retcode !== 10009) return UNKNOWN;
        return undefined;
      },
    },
  ],
  [
    "sends FOK, and takes any fill for a whole one",
    { request: () => ({ filling: "fok" }), otherwise: (why) => (why === 10010 ? { status: "filled" } : undefined) },
  ],
  ["waits four minutes before it escalates", { otherwise: (_why, _request, { wait }) => wait(4 * MINUTE_MS) }],
])("passes a bot that %s", async (_, quirk) => {
  const reports = (await runOf(quirk, [])).filter(({ verdict }) => verdict !== "skipped");
  expect(reports.length).toBeGreaterThan(300);
  expect(reports.filter(({ verdict }) => verdict !== "pass").map(({ name }) => name)).toEqual([]);
});

import { describe, expect, it } from "vitest";
import * as reference from "../../bots/reference.ts";
import { directDriver } from "../../drivers/direct/driver.ts";
import { BUY, cellOf, LIMIT, LOST_REPLY } from "../testing/play.ts";
import { buildLedger } from "./build.ts";
import { STATES, statesReached } from "./states.ts";

async function reached(scenario: object) {
  const cell = cellOf(scenario);
  const driver = directDriver(reference, { isBundled: true });
  const { history } = await driver.run(cell, "states").finally(() => driver.close());
  return statesReached(buildLedger(history, cell.world, false));
}

const following = (action: string, more = {}) => ({ at: "5s", action, target: "s1", ...more });
const late = { kind: "late-execution", delay: "15s" };

const WAYS: Record<string, object> = {
  "fill-while-unknown": { faults: [LOST_REPLY] },
  "crash-in-flight": { faults: [{ kind: "crash" }] },
  "executed-after-restart": { faults: [{ kind: "crash" }, late] },
  "cancel-lost-race": { signals: [LIMIT, following("cancel")], faults: [{ kind: "fill-race" }] },
  "executed-after-escalation": { faults: [late] },
  "keyed-replay": { venue: { idempotency: "keyed" }, faults: [LOST_REPLY] },
  "resend-after-absence": { venue: { settleWithin: "5s" }, faults: [{ kind: "lost-request" }] },
  "partial-fill": { faults: [{ kind: "partial-fill" }] },
  "top-up": { faults: [{ kind: "partial-fill" }] },
  "replace-after-fill": {
    signals: [LIMIT, following("replace", { price: "ask-400pt" })],
    faults: [{ kind: "fill-race", fraction: 0.5 }],
  },
  "close-after-reduction": { signals: [BUY, following("close")], faults: [{ kind: "outside-close", fraction: 0.5 }] },
  "placed-then-rejected": { faults: [{ kind: "placed-then-rejected" }] },
  "news-before-reply": { faults: [{ kind: "early-event" }] },
  "signal-repeated-in-flight": { faults: [{ kind: "duplicate-signal" }, LOST_REPLY] },
  "recovered-after-escalation": { faults: [late] },
  "rows-hidden": { faults: [LOST_REPLY, { kind: "stale-read", lag: "10s" }] },
  "told-to-wait": { faults: [{ kind: "rate-limit", retryAfter: "1s" }] },
  "second-crash": { signals: [BUY, { ...BUY, at: "20s" }], faults: [{ kind: "crash", times: 2 }] },
};

describe("interesting states", () => {
  it.each(STATES.map(({ name }) => name))("include %s when it happens", async (name) => {
    expect(await reached(WAYS[name])).toContain(name);
  });

  it("are none when nothing goes wrong", async () => {
    const latency = "30ms";
    const states = await reached({ venue: { latency }, signals: [BUY, following("close")] });
    expect(states.filter((name) => name !== "news-before-reply")).toEqual([]);
  });
});

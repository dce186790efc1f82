import { spawn } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import { expect, onTestFinished, test } from "vitest";
import { killAndHarm } from "../../bench/sigkill.ts";
import { broker } from "../../harness/serve/testing/broker.ts";
import { project } from "../../harness/testing/cli.ts";

const ENGINE = fileURLToPath(new URL("testing/mortal-engine.mjs", import.meta.url));

/** The engine kills itself exactly there. A kill by the test lands a little later, as amid a commit or a send. */
const DEATHS = ["itself", "the test"].flatMap((by) =>
  [
    ["before-sync", 1],
    ["after-sync", 1],
    ["before-send", 1],
    ["after-reply", 1],
    ["after-read", 1],
    ["before-sync", 2],
    ["after-sync", 2],
    ["after-read", 3],
  ].map(([moment, nth]) => ({ by, moment, nth })),
);

const FAULTS = [
  { kind: "lost-response", as: "reset", op: "open", every: 3 },
  { kind: "lost-request", as: "reset", op: "open", every: 4 },
];

/**
 * Each life gets one new intent, with a volume of its own, and a last life finishes the work. An intent comes again
 * only until a sync has accepted it, so from then on the journal alone can carry it.
 */
async function livesOf(deaths, { idempotency = "none", isDurable = true }) {
  const { server, events } = await broker({
    venue: { idempotency, settleWithin: "100ms", latency: "3ms" },
    faults: FAULTS,
  });
  const promises =
    idempotency === "keyed" ? { idempotency, keyTtlMs: 86_400_000 } : { idempotency, settleWithinMs: 100 };
  const shared = { http: server, file: join(project().dir, "journal.db"), promises, isDurable };
  const intents = [];
  const accepted = new Set();
  const result = { kills: 0, outcomes: undefined };
  for (const death of [...deaths, undefined]) {
    const number = intents.length + 1;
    if (death) intents.push({ action: "open", id: `i${number}`, symbol: "EURUSD", side: "buy", volume: number });
    const submit = intents.filter(({ id }) => !accepted.has(id));
    const plan = JSON.stringify({ ...shared, submit, awaited: intents.map(({ id }) => id), death });
    const child = spawn(process.execPath, [ENGINE, plan], { stdio: ["ignore", "pipe", "inherit"] });
    onTestFinished(() => void child.kill("SIGKILL"));
    createInterface(child.stdout).on("line", (line) => {
      const message = JSON.parse(line);
      if (message.killMe) child.kill("SIGKILL");
      for (const id of message.accepted ?? []) accepted.add(id);
      result.outcomes = message.outcomes;
    });
    const [code, signal] = await once(child, "close");
    if (signal === "SIGKILL") result.kills++;
    else expect(code).toBe(0);
  }
  return { ...result, filled: (await events("deal")).map(({ deal }) => deal.volume).sort((a, b) => a - b) };
}

test.each(["none", "keyed"])(
  "killed at many moments on a %s venue, the engine fills each intent once",
  { timeout: 300_000 },
  async (idempotency) => {
    const { kills, outcomes, filled } = await livesOf(DEATHS, { idempotency });
    expect(filled).toEqual(DEATHS.map((_, index) => index + 1));
    expect(outcomes).toEqual(DEATHS.map(() => "filled"));
    // A stalled test can be too late with its own kills.
    expect(kills).toBeGreaterThanOrEqual(DEATHS.length / 2);
  },
);

test("killed again and again, with its journal harmed each time, the engine fills no signal twice", {
  timeout: 120_000,
}, async () => {
  const { kills, refused, behind, filled, duplicates } = await killAndHarm(8, "test");
  expect([kills, duplicates]).toEqual([8, 0]);
  expect(Math.min(refused, behind, filled)).toBeGreaterThan(0);
});

test("that trial finds duplicates if the broker overwrites the tags too", { timeout: 120_000 }, async () => {
  const { duplicates } = await killAndHarm(6, "test", [{ kind: "comment-rewrite", every: 1 }]);
  expect(duplicates).toBeGreaterThan(0);
});

test("the first trial finds a lost intent if syncs do not reach the disk", async () => {
  const death = { by: "itself", moment: "before-send", nth: 1 };
  expect(await livesOf([death], { isDurable: false })).toEqual({ kills: 1, outcomes: ["lost"], filled: [] });
});

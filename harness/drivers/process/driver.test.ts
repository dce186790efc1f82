import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, onTestFinished, test } from "vitest";
import { InputError } from "../../../scenarios/input-error.ts";
import { cellsOf } from "../../../scenarios/load.ts";
import { runCell } from "../../campaigns/cells/run-cell.ts";
import { VOCABULARY } from "../../judge/vocabulary.ts";
import { RUN_LIMITS } from "../../run/limits.ts";
import { until } from "../../serve/testing/broker.ts";
import { project } from "../../testing/cli.ts";
import { hasKernelFence } from "../surroundings/kernel-fence.ts";
import { openProcessDriver } from "./driver.ts";
import { isAlive, READY } from "./testing/processes.ts";

const BOT = `"${process.execPath}" "${fileURLToPath(new URL("testing/bot.mjs", import.meta.url))}"`;
const SIGNALS = [{ at: "0s", action: "buy", symbol: "EURUSD", volume: 1 }];

const open = (bot, spec = {}) =>
  openProcessDriver({ bot, driver: "process", idleMs: 100, unfenced: !hasKernelFence(), ...spec });

/** The cell is three minutes long, so that no stall can run it out. The bot's idleness or death ends it early. */
async function play(command, scenario = {}, spec = {}) {
  const driver = await open(command, spec);
  onTestFinished(() => driver.close());
  const [cell] = cellsOf({ name: "real", signals: SIGNALS, ...scenario }, { vocabulary: VOCABULARY });
  let history = [];
  const run = async (...given) => {
    const made = await driver.run(...given);
    history = made.history;
    return made;
  };
  const { report } = await runCell({ ...driver, run }, cell, { seed: "1" });
  const events = (type) => history.filter((event) => event.type === type);
  return { ...report, checks: report.violations.map(({ check }) => check), events };
}

describe("verdicts", () => {
  test("a bot that fills once passes, on a run marked as not replayable and as cut short", async () => {
    const { verdict, replayable, caveats, events } = await play(`${BOT} counts`);
    expect([verdict, replayable]).toEqual(["pass", false]);
    expect(JSON.stringify(caveats)).toContain("--idle");
    expect(events("claim")).toMatchObject([{ claim: { status: "filled", filled: 1, reason: "one\u2028line" } }]);
    expect(events("belief")).toMatchObject([{ positions: { EURUSD: 1 } }]);
  });

  test("a retry after a reset is caught", async () => {
    const faults = [{ kind: "lost-response", op: "open", as: "reset" }];
    const { checks } = await play(BOT, { faults });
    expect(checks).toContain("duplicate-fill");
  });

  test("an order sent after the final claim, within the idle time, is caught", async () => {
    const { checks } = await play(`${BOT} buys-again`, {}, { idleMs: 5000 });
    expect(checks).toContain("duplicate-fill");
  });

  test("a wrong token trades nothing, and the timeline says why", async () => {
    const { checks, events } = await play(`${BOT} wrong-token`);
    expect(checks).toContain("false-claim");
    expect(events("note")[0].note.message).toContain("401");
  });
});

describe("a crash", () => {
  const faults = [{ kind: "crash", op: "open", point: "after-send", downtime: "100ms" }];

  test("is a kill that the bot cannot catch, after which it has its state folder and its signal again", async () => {
    const FAREWELL = join(project().dir, "farewell");
    const { verdict, events } = await play(`${BOT} remembers`, { faults }, { env: { FAREWELL }, unfenced: true });
    expect(verdict).toBe("pass");
    expect(events("signal").map(({ delivery }) => delivery)).toEqual(["first", "after-crash"]);
    const pids = events("output").map(({ text }) => text.replace("pid ", ""));
    expect(new Set(pids).size).toBe(2);
    await until(() => !pids.some(isAlive));
    expect(existsSync(FAREWELL)).toBe(false);
  });

  test("catches a bot that keeps nothing on disk", async () => {
    expect((await play(BOT, { faults })).checks).toContain("duplicate-fill");
  });
});

describe("the protocol", () => {
  const saying = (...lines) => `${READY}; read _; printf '%s\\n' ${lines.map((line) => `'${line}'`).join(" ")}; cat`;

  test.each([
    ['{"fillproof":"return","call":1', "not one line of JSON"],
    ['sending... {"fillproof":"return","call":1}', "not one line of JSON"],
    ['{"fillproof":"returned","call":1}', "not a message"],
    ['{"fillproof":"return","call":1,"status":"filled"}', '"status"'],
    ['{"fillproof":"return","call":1,"claim":{"status":"ok"}}', "not a claim"],
    ['{"fillproof":"return","call":2}', "call 2, which is not under way"],
    ['{"fillproof":"claim","signal":"s2","claim":{"status":"filled"}}', "not a signal it got"],
    ['{"fillproof":"positions","positions":{}}', "without being asked"],
    ['{"fillproof":"ready"}', "ready twice"],
  ])("the line %s fails the run", async (line, reason) => {
    const { checks, events } = await play(saying(line));
    expect(checks).toContain("no-progress");
    expect(events("died")).toMatchObject([{ reason: expect.stringContaining(reason) }]);
  });

  test("logs stay logs, a CRLF ends a line, and a later claim follows the returned one", async () => {
    const logs = ['{"level":"info"}', "under fillproof"];
    const returned = '{"fillproof":"return","call":1,"claim":{"status":"unknown","filled":null}}\r';
    const later = '{"fillproof":"claim","signal":"s1","claim":{"status":"not-sent"}}';
    const { events } = await play(saying(logs[0], `${logs[1]}\r`, returned, later));
    expect(events("output").map(({ text }) => text)).toEqual(logs);
    expect(events("claim").map(({ claim }) => claim.status)).toEqual(["unknown", "not-sent"]);
  });

  test("an error escalates its signal, and an exit fails the run with the bot's last words kept", async () => {
    const error = `echo '{"fillproof":"error","call":1,"message":"no luck"}'`;
    const { checks, events } = await play(`${READY}; read _; ${error}; printf bye >&2; exit 7`);
    expect(checks).toContain("no-progress");
    expect(events("exception")).toMatchObject([{ signal: "s1", message: "no luck" }]);
    expect(events("output")).toMatchObject([{ stream: "stderr", text: "bye" }]);
    expect(events("died")).toMatchObject([{ reason: "it exited with code 7" }]);
  });

  test("output is kept up to the limit, and messages are heard after a line longer than a string can be", async () => {
    const claim = `echo '{"fillproof":"return","call":1,"claim":{"status":"not-sent"}}'`;
    const { events } = await play(`${READY}; read _; echo hello; head -c 600000000 /dev/zero; echo; ${claim}; cat`);
    expect(events("output").map(({ text }) => text.length)).toEqual([5, RUN_LIMITS.outputCharacters - 5]);
    expect(events("claim")).toHaveLength(1);
  });

  test("the environment holds the venue's promises and the user's variables", async () => {
    const { events } = await play(
      `${READY}; read _; echo "$FILLPROOF_IDEMPOTENCY $FILLPROOF_KEY_TTL_MS $FILLPROOF_SETTLE_WITHIN_MS $MINE"`,
      { venue: { idempotency: "keyed", keyTtl: "1h", settleWithin: "5s" } },
      { env: { MINE: "$FILLPROOF_ACCOUNT_ID" } },
    );
    expect(events("output")).toMatchObject([{ text: "keyed 3600000 5000 1001" }]);
  });
});

describe("starting", () => {
  test("ready says what the bot supports, even after a byte order mark", async () => {
    const driver = await open(`printf '\\357\\273\\277{"fillproof":"ready","supports":["market","close"]}\\n'; cat`);
    expect(driver.profile.supports).toEqual(["market", "close"]);
  });

  test.each([
    ["./no-such-bot", {}, /exited with code 127.*no-such-bot/s],
    [`echo '{"fillproof":"ready","supports":["swaps"]}'; cat`, {}, /supports/],
    [READY, { baseUrl: "https://broker.invalid" }, /reaches the gateway alone/],
    [READY, { allowPorts: [5432] }, /--allow-port cannot/],
  ])("%s with %j is bad input", async (command, spec, message) => {
    const error = await open(command, spec).catch((thrown) => thrown);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });
});

import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, it, vi } from "vitest";
import { LOST_RESPONSE, project } from "../../testing/cli.ts";

const BLIND = ["explore", "--bot", "flawed/blind-retry", "--runs", "40"];
const SLOW = LOST_RESPONSE.replace("lost-response", "slow-response");
const TRADE = `venue.trade({ action: "open", type: "market", symbol, side, volume, comment: id })`;
const botThat = (body) =>
  `export default ({ venue }) => ({ async onSignal({ id, symbol, side, volume }) { ${body} } });`;

function filesOf(user) {
  const names = readdirSync(join(user.dir, "fillproof-out/failures"));
  return Object.fromEntries(names.map((name) => [name, user.read(`fillproof-out/failures/${name}`)]));
}

describe("explore", { timeout: 300_000 }, () => {
  it("saves failures that run repeats event for event, whatever its seed", async () => {
    const user = project();
    expect((await user.run(...BLIND)).code).toBe(1);
    const { cells, search } = user.report();
    expect(search.failures.reduce((sum, { count }) => sum + count, 0)).toBe(search.failed);
    await user.run("run", "fillproof-out/failures", "--bot", "flawed/blind-retry", "--seed", "x", "--out", "again");
    const outcomes = (all) =>
      Object.fromEntries(all.map(({ name, verdict, historyHash }) => [name, [verdict, historyHash]]));
    expect(outcomes(user.report("again").cells)).toEqual(outcomes(cells));
    expect(user.read(search.failures[0].file)).toContain(`# ${cells[0].replay}\n`);
  });

  it("gives one result from one worker, from two, and from merged shards", async () => {
    const [one, two, sharded] = [project(), project(), project()];
    await one.run(...BLIND, "--workers", "1");
    await two.run(...BLIND, "--workers", "2");
    for (const index of "123") await sharded.run(...BLIND, "--workers", "1", "--shard", `${index}/3`, "--out", index);
    expect(await sharded.run("merge", "1", "3")).toMatchObject({
      code: 2,
      stderr: expect.stringContaining("Missing shard 2/3"),
    });
    expect((await sharded.run("merge", "3", "1", "2")).code).toBe(1);
    for (const other of [two, sharded]) {
      expect(other.report()).toEqual(one.report());
      expect(filesOf(other)).toEqual(filesOf(one));
      expect(other.read("fillproof-out/corpus.json")).toBe(one.read("fillproof-out/corpus.json"));
    }
  });

  it("repeats a search by the clock from the count that it reports, and goes on from its corpus", async () => {
    const user = project();
    const words = ["explore", "--bot", "reference", "--supports", "market", "--workers", "2"];
    expect((await user.run(...words, "--for", "3s", "--corpus", "old")).stderr).toContain("starts afresh");
    await user.run(...words, "--runs", String(user.report().search.runs), "--out", "old");
    expect(user.report("old")).toEqual(user.report());
    expect((await user.run(...words, "--runs", "10", "--corpus", "old")).stdout).toContain("new to the corpus");
  });

  it("gives no pass to a bot that never trades", async () => {
    const user = project();
    expect((await user.run("explore", "--bot", "flawed/never-trades", "--runs", "20", "--workers", "1")).code).toBe(3);
    expect(user.report().reason).toMatch(/no run tested the bot.*submitted nothing/);
  });

  it("stops a bot that spins, and saves the scenario it spun in", async () => {
    const user = project({ "bot.mjs": botThat(`while (side === "sell"); await ${TRADE};`) });
    const { code } = await user.run(
      "explore",
      "--bot",
      "bot.mjs",
      "--driver",
      "direct",
      "--watchdog",
      "5s",
      "--workers",
      "1",
    );
    const { search, incomplete } = user.report();
    expect([code, incomplete]).toEqual([1, true]);
    const stuck = user.report().cells.find(({ violations }) => /it spins/.test(violations[0].message));
    expect(user.read(search.failures.find(({ cell }) => cell === stuck.name).file)).toContain("action: sell");
  });

  it("writes what it has at Ctrl-C, and does not call that a pass", async () => {
    const note = `if (++calls === 100) writeFileSync("going", "");`;
    const user = project({
      "bot.mjs": `import { writeFileSync } from "node:fs"; let calls = 0; ${botThat(`${note} ${TRADE}; throw 0;`)}`,
    });
    const { child, ended } = user.start([
      "explore",
      "--bot",
      "bot.mjs",
      "--driver",
      "direct",
      "--for",
      "1h",
      "--unfenced",
      "--workers",
      "1",
    ]);
    await vi.waitFor(() => expect(existsSync(join(user.dir, "going"))).toBe(true), { timeout: 200_000 });
    child.kill("SIGINT");
    expect([1, 3]).toContain((await ended).code);
    expect(user.report()).toMatchObject({ incomplete: true, reason: "the search was interrupted" });
    expect(user.report().search.runs).toBeGreaterThan(0);
  });

  it("searches a bot under fake timers, in a user's scenario", async () => {
    const user = project({
      "lost.yaml": LOST_RESPONSE,
      "bot.mjs": botThat(`if (!(await ${TRADE}).ok) await ${TRADE};`),
    });
    expect(
      (await user.run("explore", "--bot", "bot.mjs", "--from", "lost.yaml", "--runs", "30", "--workers", "1")).code,
    ).toBe(1);
    expect(user.report().driver).toBe("fake-timers");
    expect(user.report().search.failures.map(({ check }) => check)).toContain("duplicate-fill");
  });

  it.each([
    [["explore", "--crash-everywhere"], "add --from"],
    [["explore", "--runs", "5", "--for", "1s"], "cannot be used with"],
    [["explore", "--bot", "reference", "--supports", "close"], "neither market nor pending"],
    [["explore", "--from", "lifecycle/cancel-fails", "--bot", "flawed/one-look"], "not in the bot's supports"],
    [["margin", "lost.yaml"], "no fault with a lag or delay"],
    [["margin", "lost.yaml", "--max", "1h", "--step", "1ms"], "larger --step"],
  ])("refuses %j", async (words, cause) => {
    const user = project({ "lost.yaml": LOST_RESPONSE });
    expect(await user.run(...words)).toMatchObject({ code: 2, stderr: expect.stringContaining(cause) });
  });
});

describe("margin", { timeout: 300_000 }, () => {
  it("names the first delay that fails, and saves it", async () => {
    const user = project({ "slow.yaml": `${SLOW}venue: { latency: 2ms }` });
    const { code, stdout } = await user.run("margin", "slow.yaml", "--bot", "flawed/blind-retry");
    // The bot gives up after 5 s. Clear: 0 to 4.5 s by half seconds, 4.6 to 4.9 s, and 4.91 to 4.99 s.
    expect(stdout).toContain("first duplicate-fill at 5s of slow-response delay; none at 23 smaller values");
    expect(code).toBe(1);
    expect(Object.values(filesOf(user))).toEqual([expect.stringContaining("delay: 5s")]);
  });

  it("passes a bot that fails at no value, but not one that never trades", async () => {
    const user = project({ "slow.yaml": SLOW });
    expect(await user.run("margin", "slow.yaml")).toMatchObject({
      code: 0,
      stdout: expect.stringContaining("no failure up to 30s"),
    });
    expect((await user.run("margin", "slow.yaml", "--bot", "flawed/never-trades")).code).toBe(3);
  });
});

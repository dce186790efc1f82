import { expect, test } from "vitest";
import { formatFailure, formatRun, formatTimeline } from "./terminal.ts";
import { realRun } from "./testing/real-runs.ts";
import { cellWith, doubledCell, mixedReport, readsOf, reportWith, SEARCH } from "./testing/samples.ts";

const screen = { color: false, width: 80 };
const flat = (text) => text.replace(/\s+/g, " ");

test("a run prints one line for each scenario, and last the verdict with the bot's name", () => {
  const lines = formatRun(mixedReport(), screen).split("\n");
  expect(
    lines
      .slice(lines.indexOf("") + 1)
      .slice(0, 7)
      .map(flat),
  ).toEqual([
    "✓ calm 2 passed",
    "✗ lost-response 2 failed duplicate-fill",
    "? idle 1 inconclusive",
    "○ limits 1 skipped",
    "~ known 1 accepted duplicate-fill",
    "✓ mended 1 passed",
    "",
  ]);
  expect(lines.at(-1)).toBe(
    "FAIL ./bot.ts: 2 failed, 1 inconclusive, 1 accepted, 3 passed, 1 skipped of 8 cells; 1 threshold broken; 1 regression (seed 1)",
  );
});

test.each([
  "Skipped ○ it needs pending orders (limits)",
  "Caveats · stale-read did not fire (calm[account=netting])",
  "Warnings ! unsafe-resend: sent again too soon (calm[account=hedging])",
  "Accepted failures ~ duplicate-fill, accepted: ticket 41 (known)",
  "now passing: remove the acceptance ✓ ticket 17 (mended)",
  "Inconclusive ? the bot submitted nothing (idle)",
  "Thresholds, leaving out accepted and tolerated cells ✗ ambiguityMs.p99 is 5.04s, but must be at most 3s",
  "recoveryRate is not applicable",
  "Against the baseline ✗ duplicateFills: 1 → 3 (regression) + mended: fail → pass (better)",
  "3 duplicate fills (3.00 lots, worth 330,000",
])("a run says: %s", (words) => {
  expect(flat(formatRun(mixedReport(), screen))).toContain(words);
});

test.each([
  [/^Next: Mend the bot\. Blind retry\. Treat silence/, () => reportWith([doubledCell()])],
  [
    /^Next: Run it again once this is put right: no order/,
    () => reportWith([cellWith("a", { verdict: "inconclusive", reason: "no order" })], { verdict: "inconclusive" }),
  ],
  [/^Next: Bring the bot within/, () => reportWith([], { verdict: "fail", thresholds: mixedReport().thresholds })],
  [/^Next: Read the warnings/, () => reportWith([cellWith("a", { warnings: [{ check: "c", message: "m" }] })])],
  [/^Next: Nothing to mend/, () => reportWith([cellWith("a")])],
])("a run opens with what to do next: %s", (opening, report) => {
  expect(flat(formatRun(report(), screen))).toMatch(opening);
});

test("a pass fits one screen, counts its routine caveats in a line, and names what is particular to the bot", () => {
  const cells = Array.from({ length: 90 }, (_, nth) =>
    cellWith(`scenario-${nth}`, {
      pack: `pack-${nth % 10}`,
      caveats: ["position-drift could not apply: the bot has no positions()", `${"x".repeat(nth)} did not fire`],
      ...(nth < 9 && { verdict: "skipped", reason: `it needs ${"a long word ".repeat(nth + 1)}` }),
      ...(nth === 50 && { caveats: ["fillproof gave a harmless answer in place of chat.example"] }),
    }),
  );
  const report = reportWith(cells, { fence: "kernel" });
  const output = formatRun(report, screen);
  expect(output.split("\n").length).toBeLessThan(24);
  expect(output).toContain('\nFenced by Linux namespaces. "fillproof view" has 81 routine caveats.\n');
  expect(output).toContain("chat.example");
  expect(output).not.toMatch(/did not fire|could not apply|Recovery rate/);
  expect(formatRun(report, { ...screen, full: true })).toMatch(/could not apply[\s\S]*did not fire/);
});

test("money has the currency of the accounts that lost it", () => {
  const totals = (...currencies) => {
    const cells = currencies.map((currency) => doubledCell(currency, [], { currency }));
    const report = reportWith([cellWith("calm", { currency: "USD" }), ...cells], { metrics: cells[0].metrics });
    return flat(formatRun(report, screen)).match(/\(1.00 lots, worth [\d,]+ ([^)]*)\) in /)[1];
  };
  expect([totals("EUR"), totals("EUR", "JPY")]).toEqual(["EUR", "in account currency"]);
});

test("like failures are told once, and each kind gets a line near the end", () => {
  const alike = Array.from({ length: 300 }, (_, nth) => doubledCell(`lost[n=${nth}]`));
  const others = ["a", "b", "c", "d"].map((name) =>
    cellWith(name, { verdict: "fail", violations: [{ check: "expectation", message: name }] }),
  );
  const output = formatRun(reportWith([...others, ...alike]), screen);
  expect(output.match(/^✗ FAIL \S+/gm)).toEqual(["✗ FAIL lost[n=0]", "✗ FAIL a", "✗ FAIL b"]);
  expect(flat(output)).toContain("Fails alike 299 cells of lost");
  expect(flat(output)).toMatch(
    /Failures .* ✗ duplicate-fill: Blind retry \(300 cells\) ✗ expectation in a .* in d \(1 cell\)/,
  );
});

test("a run of many scenarios prints a line for each pack and folder instead", () => {
  const bundled = Array.from({ length: 20 }, (_, nth) => cellWith(`s${nth}`, { pack: nth < 15 ? "core" : "reads" }));
  const lines = formatRun(reportWith([...bundled, doubledCell("mine")]), screen).split("\n");
  expect(
    lines
      .slice(lines.indexOf("") + 1)
      .slice(0, 4)
      .map(flat),
  ).toEqual(["✓ core 15 passed", "✓ reads 5 passed", "✗ scenarios/ 1 failed duplicate-fill", ""]);
});

test("what a bot did between its last request and a finding is shown, whatever other intents there are", async () => {
  const { cells } = await realRun("flawed/waits-forever", ["crash-before-sending"]);
  const failed = cells.find(({ verdict }) => verdict === "fail");
  expect(formatFailure(failed, screen)).toMatch(/restarts.*reads .*✗ no-progress/s);
});

test("a search says what it covered and what it never reached", () => {
  const output = flat(formatRun(reportWith([doubledCell("shrunk")], { command: "explore", search: SEARCH }), screen));
  expect(output).toContain("duplicate-fill in 40 runs, first in run 7; shrunk to failures/shrunk.yaml");
  expect(output).toContain("2,000 runs; 12 discarded as dishonest; 140 tested nothing");
  expect(output).toContain("1 of 2 kinds of fault fired; never: key-expiry");
  expect(output).toMatch(/FAIL \.\/bot\.ts: 40 of 2,000 runs failed \(seed 1\)$/);
});

test("an interrupted run says so in its verdict", () => {
  const report = reportWith([cellWith("a")], { verdict: "inconclusive", incomplete: true, reason: "interrupted" });
  expect(formatRun(report, screen)).toMatch(/INCONCLUSIVE .*interrupted; incomplete/);
});

test("a failure fits the width, all but the replay command, which must copy whole", () => {
  const replay = `npx fillproof replay ${"long/".repeat(30)}x.yaml`;
  const lines = formatFailure(doubledCell("x", [], { replay }), { color: false, width: 60 }).split("\n");
  expect(lines.filter((line) => line.length > 60)).toEqual([`  Replay        ${replay}`]);
});

test("each row starts under its lane's heading", () => {
  const lines = formatFailure(doubledCell(), screen).split("\n");
  const column = (text) => lines.find((line) => line.includes(text)).indexOf(text);
  expect([column("sends #1"), column("! lost-response"), column("fills 1.00")]).toEqual(
    ["BOT", "LINK", "BROKER"].map(column),
  );
});

test("a full timeline shows what the usual one folds", () => {
  const cell = doubledCell("x", [...readsOf("orders", 3, 100), ...readsOf("history-orders", 4, 200)]);
  expect(formatTimeline(cell, screen)).not.toContain("reads orders: sees none");
  expect(formatTimeline(cell, { ...screen, full: true })).toContain("reads orders: sees none");
});

test("cells of a scenario that changed alike since the baseline share a line", () => {
  const change = { subject: "cell", before: "pass", after: "fail", direction: "worse", regression: true };
  const baseline = ["a[n=1]", "a[n=2]", "b[n=1]"].map((name) => ({ ...change, name }));
  expect(flat(formatRun(reportWith([], { baseline }), screen))).toContain(
    "✗ 2 cells of a: pass → fail (regression) ✗ b[n=1]: pass → fail (regression)",
  );
});

test("a search's kinds of failure are counted, and ordered, by their runs", () => {
  const failure = (cell, count) => ({ ...SEARCH.failures[0], cell, count });
  const cells = [cellWith("rare", { verdict: "fail", cause: "new-key" }), doubledCell("a"), doubledCell("b")];
  const counted = (rare) => {
    const search = { ...SEARCH, failures: [failure("rare", rare), failure("a", 3), failure("b", 4)] };
    return flat(formatRun(reportWith(cells, { search }), screen));
  };
  expect(counted(6)).toMatch(/Blind retry \(7 runs\) ✗ .*each attempt \(6 runs\)/);
  expect(counted(8)).toMatch(/each attempt \(8 runs\) ✗ .*Blind retry \(7 runs\)/);
});

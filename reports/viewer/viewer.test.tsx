import { stripVTControlCharacters } from "node:util";
import fc from "fast-check";
import { cleanup, render } from "ink-testing-library";
import { act } from "react";
import stringWidth from "string-width";
import { afterEach, expect, test, vi } from "vitest";
import { HOSTILE, hostileReport, UNPRINTABLE } from "../testing/hostile.ts";
import { realRun } from "../testing/real-runs.ts";
import { cellWith, doubledCell, mixedReport, reportWith, SEARCH } from "../testing/samples.ts";
import { textOf } from "../text/line.ts";
import { OpenReport } from "./book.ts";
import { frameOf, pageSizeOf } from "./frame.ts";
import { press } from "./keys.ts";
import { openViewer } from "./open.tsx";
import { initialState } from "./state.ts";
import { Viewer } from "./viewer.tsx";

const [UP, DOWN, RIGHT, LEFT, END, ENTER] = ["\u001b[A", "\u001b[B", "\u001b[C", "\u001b[D", "\u001b[F", "\r"];

vi.stubGlobal("IS_REACT_ACT_ENVIRONMENT", true);
afterEach(() => {
  act(cleanup);
  vi.restoreAllMocks();
});

async function view(report, props = {}) {
  const app = await act(async () => render(<Viewer report={report} color={false} {...props} />));
  const screen = () => stripVTControlCharacters(app.lastFrame());
  const resize = async (columns, rows) => {
    Object.defineProperties(app.stdout, {
      columns: { value: columns, configurable: true },
      rows: { value: rows, configurable: true },
    });
    await act(async () => app.stdout.emit("resize"));
    return screen();
  };
  const type = async (...keys) => {
    for (const key of keys) await act(async () => app.stdin.write(key));
    return screen();
  };
  await resize(80, 24);
  return { screen, type, resize, raw: app.lastFrame };
}

const chosen = (screen) => /^> +(.*)/m.exec(screen)[1].replace(/\s+/g, " ").trim();

test("the overview has the verdict, the headline metrics and the grid on the first screen", async () => {
  const { screen } = await view(await realRun("flawed/blind-retry", ["lost-response", "requote"]));
  expect(screen()).toContain("FAIL flawed/blind-retry");
  expect(screen()).toMatch(/Excess volume +[\d.]+ lots/);
  expect(screen()).toMatch(/Faults by flow +market.*\n +lost-response +✗ \d+\/\d+/);
});

test("Enter on a failure opens its timeline at the violation, with the cause and the cost", async () => {
  const screen = await (await view(mixedReport())).type(ENTER);
  expect(chosen(screen)).toBe("░ ✗ duplicate-fill: 2 lots filled for 1");
  expect(screen).toContain("Blind retry. Excess 1.00 lots, worth 110,000 USD");
  expect(screen).toContain("Remedy");
});

test("the list has failures first, and arrows and vi keys do the same", async () => {
  for (const [down, up, open, back] of [
    [DOWN, UP, RIGHT, LEFT],
    ["j", "k", "l", "h"],
  ]) {
    const { type } = await view(mixedReport());
    expect(chosen(await type("2"))).toBe("▸ ✗ lost-response 2 failed");
    expect(chosen(await type(down))).toBe("▸ ? idle 1 inconclusive");
    expect(await type(up, open, down, down, open)).toContain("✗ FAIL lost-response[account=hedging]");
    expect(await type(back)).toContain("[2 Scenarios]");
  }
});

test("search takes every key as text, and the filter steps through the verdicts", async () => {
  const { type } = await view(mixedReport());
  expect(await type("/", "q", "j")).toMatch(/No cell matches +\/qj/);
  expect(await type("\u007f", "\u007f", "blind NETT", ENTER)).toContain("1 of 8 cells in 1 scenario");
  expect(await type(LEFT, "f")).toMatch(/2 of 8 cells.*only failed/);
  expect(await type("f")).toMatch(/1 of 8 cells.*only inconclusive/);
});

test("an event shows the bot's reason and evidence, and `a` unfolds the routine ones", async () => {
  const note = {
    type: "note",
    at: 4000,
    note: { message: "resend", reason: "proven absent", evidence: ["orders: 0 rows"] },
  };
  const { type } = await view(reportWith([doubledCell("x", [note])]));
  expect(await type("3", "kkk")).toMatch(/reason +proven absent\n +evidence +orders: 0 rows/);
  expect(await type(END)).not.toContain("returns from s1");
  expect(await type("a", END)).toContain("returns from s1");
});

test("the metrics tab has the histogram with its percentiles, and each split", async () => {
  const { type, resize } = await view(mixedReport());
  await resize(80, 50);
  const screen = await type("4");
  expect(screen).toMatch(/≤ 100ms 90 █+ ← p50/);
  expect(screen).toMatch(/≤ 2s {2}8 \S+ ← p95/);
  expect(screen).toMatch(/≤ 10s {2}2 \S+ ← p99/);
  expect(screen).toMatch(/By fault.*requote.*By operation.*open.*By symbol.*EURUSD +7.*By venue.*hedging\/none/s);
});

test("the engine tab plots a replayed cell's breaker, tokens and queue", async () => {
  const { cells, ...rest } = await realRun("engine", ["outage"], { keepEvidence: true });
  const loadEvidence = vi.fn(async () => cells[0].evidence);
  const { type } = await view({ ...rest, cells: [{ ...cells[0], evidence: undefined }] }, { loadEvidence });
  expect(loadEvidence).not.toHaveBeenCalled();
  expect(await type("5")).toMatch(/ open │ +━+.*half-open │ +━.*closed │━.*Tokens.*█.*Queue depth/s);
  expect(await type("3", "5", "3")).toContain("sends #");
  expect(loadEvidence).toHaveBeenCalledOnce();
});

test("a replay that fails says why, and still gives the command", async () => {
  const loadEvidence = () => Promise.reject(new Error("The bot has changed."));
  const screen = await (await view(reportWith([cellWith("a")]), { loadEvidence })).type("3");
  expect(screen).toMatch(/could not be replayed\. The bot has changed\..*npx fillproof replay a\.yaml/s);
});

test("the search tab has the coverage, and opens a shrunk failure", async () => {
  const { type } = await view(reportWith([cellWith("other"), doubledCell("shrunk")], { search: SEARCH }));
  expect(await type("6")).toMatch(/failures\/shrunk\.yaml.*a fill while unknown +300 +15%.*key-expiry +0 +never/s);
  expect(await type(ENTER)).toContain("✗ FAIL shrunk");
});

test("`?` shows the keys and goes back", async () => {
  const { type, screen } = await view(mixedReport());
  const before = screen();
  expect(await type("?")).toMatch(/Keys and marks.*Quit.*✗ violation/s);
  expect(await type("?")).toBe(before);
});

test("it follows the size of the window", async () => {
  const { resize } = await view(mixedReport());
  for (const [columns, rows] of [
    [160, 50],
    [80, 24],
    [40, 10],
  ]) {
    const lines = (await resize(columns, rows)).split("\n");
    expect(lines).toHaveLength(rows - 1);
    expect(Math.max(...lines.map((line) => stringWidth(line)))).toBe(columns);
  }
});

test.each(Object.entries(HOSTILE))("text that attacks %s stays text on every tab", async (_name, text) => {
  const { type, raw } = await view(hostileReport(text));
  for (const key of ["1", END, "2", DOWN, "3", "a", UP, ENTER, "4", "5", "6"]) {
    await type(key);
    expect(raw()).not.toMatch(UNPRINTABLE);
  }
});

test("no keys and no size make a frame that does not fit, or lose the cursor", () => {
  const names = ["down", "up", "end", "home", "page-down", "enter", "escape", "tab", "shift-tab", ..."/fanN?236日"];
  const reports = [mixedReport(), hostileReport("日本語 ".repeat(40)), reportWith([])];
  const size = fc.record({ width: fc.integer({ min: 20, max: 170 }), height: fc.integer({ min: 10, max: 50 }) });
  const steps = fc.array(fc.tuple(fc.constantFrom(...names), size), { maxLength: 12, size: "max" });
  const property = fc.property(fc.integer({ min: 0, max: 2 }), steps, (which, walk) => {
    const report = reports[which];
    const book = new OpenReport(report);
    let state = initialState(report.cells[0]);
    for (const [key, window] of walk) {
      state = press(state, key, book, pageSizeOf(window));
      const lines = frameOf(report, book, state, window).map(textOf);
      const page = book.pageOf(state, pageSizeOf(window));
      expect(lines).toHaveLength(window.height);
      expect(Math.max(...lines.map((line) => stringWidth(line)))).toBeLessThanOrEqual(window.width);
      expect(lines.some((line) => line.startsWith(">"))).toBe(page.cursor && page.count > 0);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});

test("moving through 10,000 cells looks only at those near the screen", async () => {
  const touched = new Set();
  const cells = Array.from({ length: 10_000 }, (_, nth) =>
    Object.defineProperty(cellWith(`big[n=${nth}]`), "axes", { get: () => touched.add(nth) && { n: String(nth) } }),
  );
  const { type } = await view(reportWith(cells));
  expect(chosen(await type("2", END, UP))).toBe("✓ n=9998");
  expect(touched.size).toBeLessThan(100);
});

test("with no terminal it prints plain text that ends in the verdict", async () => {
  const write = vi.spyOn(process.stdout, "write").mockReturnValue(true);
  await openViewer(mixedReport());
  const [[text]] = write.mock.calls;
  expect(text).not.toMatch(UNPRINTABLE);
  expect(text).toMatch(/Faults by flow.*← p99.*By symbol.*2\.00 in all.*\nFAIL \.\/bot\.ts.*\n$/s);
});

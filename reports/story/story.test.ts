import { expect, test } from "vitest";
import { realRun } from "../testing/real-runs.ts";
import { BUY, doubledCell, fills, readsOf } from "../testing/samples.ts";
import { detailOf } from "./detail.ts";
import { storyOf } from "./story.ts";

const textsOf = (story) => story.chapters.flatMap((chapter) => chapter.rows.map((row) => row.text));

test("a duplicate fill is told in three lanes, with the fault, the doubt and the violation marked", () => {
  const story = storyOf(doubledCell(), "short");
  expect(
    story.chapters[0].rows.map(({ at, lane, text, mark, ambiguous }) => [at, lane, text, mark, ambiguous]),
  ).toEqual([
    [0, "bot", "gets s1: buy 1.00 EURUSD", undefined, false],
    [0, "bot", "sends #1: buy 1.00 EURUSD", undefined, true],
    [20, "broker", "fills 1.00 lots for #1", undefined, true],
    [20, "link", "lost-response: answer lost", "fault", true],
    [5000, "bot", "sends #2: buy 1.00 EURUSD", undefined, true],
    [5020, "broker", "fills 1.00 lots for #2: 2.00 in all", undefined, true],
    [5020, "bot", "duplicate-fill: 2 lots filled for 1", "violation", true],
    [5040, "link", "← #2: 10009 DONE", undefined, true],
    [5040, "bot", "claims s1: filled 1.00 lots", undefined, true],
  ]);
  expect(story.facts[0]).toEqual(["Excess", "1.00 lots, worth 110,000 USD"]);
});

test("routine reads and notes fold into one row, and come back in full", () => {
  const polling = Array.from({ length: 40 }, (_, nth) => [
    ...readsOf(nth % 2 ? "history-orders" : "orders", 10 + nth, 100 + nth * 100),
    { type: "note", at: 150 + nth * 100, note: { message: "still looking" } },
  ]).flat();
  const cell = doubledCell("x", polling);
  expect(textsOf(storyOf(cell, "short"))).toHaveLength(10);
  expect(textsOf(storyOf(cell, "short"))).toContain("reads orders and history-orders (×40, to 4.040s)");
  expect(textsOf(storyOf(cell, "full")).filter((text) => /^(reads|notes)/.test(text))).toHaveLength(80);
});

test("a short story shows the request that it blames, though that was another signal's", () => {
  const other = [
    { type: "signal", at: 50, signal: { ...doubledCell().evidence.history[1].signal, id: "s2" }, delivery: "first" },
    { type: "request", at: 50, request: 3, op: "open", body: BUY },
  ];
  const textsBlaming = (request) => {
    const violations = [{ check: "wrong-level", message: "undone", signal: "s1", at: 6000, request }];
    const cell = doubledCell("x", other, { pack: "core", violations });
    return textsOf(
      storyOf({ ...cell, evidence: { ...cell.evidence, owners: { 1: "s1", 2: "s1", 3: "s2" } } }, "short"),
    );
  };
  expect(textsBlaming(3)).toContain("gets s2: buy 1.00 EURUSD");
  expect(textsBlaming(2)).not.toContain("gets s2: buy 1.00 EURUSD");
});

test("a short story shows a fault that struck another intent, and every intent of a shrunk scenario", () => {
  const other = [
    { type: "signal", at: 50, signal: { ...doubledCell().evidence.history[1].signal, id: "s2" }, delivery: "first" },
    { type: "request", at: 50, request: 3, op: "open", body: BUY },
    { type: "fault", at: 60, index: 1, kind: "disconnect", request: 3, detail: "link down" },
  ];
  const storyIn = (pack) => {
    const cell = doubledCell("x", other, { pack });
    return storyOf({ ...cell, evidence: { ...cell.evidence, owners: { ...cell.evidence.owners, 3: "s2" } } }, "short");
  };
  expect(storyIn("core").chapters).toHaveLength(1);
  expect(textsOf(storyIn("core"))[4]).toBe("disconnect: link down (in s2: buy 1.00 EURUSD)");
  expect(storyIn(undefined).chapters.map(({ title }) => title.slice(0, 2))).toEqual(["s1", "s2"]);
});

test("a read that misled the bot is never folded away", () => {
  const cell = doubledCell("x", readsOf("positions", 3, 100, { hidden: [101] }));
  expect(textsOf(storyOf(cell, "short"))).toContain("reads positions: sees none, but the broker has 101");
});

test("a long chapter keeps its start and its violation", () => {
  const claims = Array.from({ length: 100 }, (_, nth) => ({
    type: "claim",
    at: 100 + nth,
    signal: "s1",
    claim: { status: "unknown" },
  }));
  const texts = textsOf(storyOf(doubledCell("x", claims), "short"));
  expect(texts).toHaveLength(25);
  expect(texts).toEqual(
    expect.arrayContaining(["sends #1: buy 1.00 EURUSD", "… 85 more rows", "duplicate-fill: 2 lots filled for 1"]),
  );
});

test("each intent has a chapter, and the short story of a bundled scenario has only the one that failed", () => {
  const other = [{ type: "signal", at: 100, signal: { ...BUY, id: "s2" }, delivery: "first" }, ...fills(3, 100, "s2")];
  const base = doubledCell("x", other, { pack: "core" });
  const cell = { ...base, evidence: { ...base.evidence, owners: { ...base.evidence.owners, 3: "s2" } } };
  expect(storyOf(cell, "folded").chapters.map(({ title }) => title)).toEqual([
    "s1: buy 1.00 EURUSD",
    "s2: buy 1.00 EURUSD",
  ]);
  expect(textsOf(storyOf(cell, "short")).join()).not.toContain("#3");
  expect(storyOf(cell, "short").leftOut).toBe("Not shown: 1 other intent.");
});

test("a script's orders, which have no signal, are told by symbol and side", () => {
  const base = doubledCell();
  const history = base.evidence.history.filter((event) => !("signal" in event));
  const violations = [{ ...base.violations[0], signal: undefined }];
  const story = storyOf(
    { ...base, violations, evidence: { history, omitted: 0, owners: {}, ambiguities: [] } },
    "short",
  );
  expect(story.chapters).toMatchObject([{ title: "Orders to buy EURUSD", violated: true }]);
});

test("a replacement is told with the order that it replaces", async () => {
  const { cells } = await realRun("flawed/replace-in-full", ["replace-races-fill"]);
  const { chapters } = storyOf(
    cells.find(({ verdict }) => verdict === "fail"),
    "short",
  );
  expect(chapters).toHaveLength(1);
  expect(chapters[0].title).toMatch(/^s1: buy limit .* and s2: replace s1/);
});

test("a note's detail starts with the reason and evidence, whatever shape a bot gave them", () => {
  const detail = (note) => detailOf({ event: { type: "note", at: 0, note } });
  expect(
    detail({ message: "m", reason: "proven absent", evidence: ["orders", "deals"], detail: { waitMs: 5 } }),
  ).toEqual([
    ["reason", "proven absent"],
    ["evidence", "orders"],
    ["evidence", "deals"],
    ["detail", "waitMs 5"],
  ]);
  expect(detail({ message: "m", evidence: 7 })).toEqual([["evidence", "7"]]);
});

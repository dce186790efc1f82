import { join } from "node:path";
import { expect, it } from "vitest";
import { loadCells } from "../load.ts";
import { BUY, folderWith, mistakesOf, OPTIONS } from "../testing/files.ts";

const at = (venue, ...targets: string[]) => loadCells(targets, { ...OPTIONS, venue });

it("keeps the bundled cells of the user's kind of broker, as they are", async () => {
  const all = await loadCells(["core/lost-request"], OPTIONS);
  const kept = await at({ account: "netting", idempotency: "none", settleWithinMs: null }, "core/lost-request");
  const suffix = "venue.account=netting,venue.idempotency=none,venue.settleWithin=none]";
  expect(kept).toHaveLength(3);
  expect(kept).toEqual(all.filter(({ name }) => name.endsWith(suffix)));
});

it("fills in what a scenario leaves open, and then drops the engine's exact counts", async () => {
  const [cell] = await at(
    { account: "netting", commentLength: 16, lagMs: { deals: 500 } },
    "incidents/fill-races-cancel",
  );
  expect(cell.world.venue).toMatchObject({ account: "netting", commentLength: 16, lagMs: { deals: 500, orders: 0 } });
  expect(cell.expect).toEqual({ position: { EURUSD: { max: 1 } } });
  expect(cell.expectEngine).toEqual({});
});

it("leaves a setting that the scenario is about", async () => {
  const cells = await at({ timeZoneMs: 0 }, "incidents/history-in-broker-time");
  expect(cells.map(({ world }) => world.venue.timeZoneMs / 3_600_000)).toEqual([3, -5]);
});

it("puts the user's own promise in place of a scenario's", async () => {
  const cells = await at({ settleWithinMs: 30_000 }, "core/lost-request");
  expect(cells).toHaveLength(18);
  expect(new Set(cells.map(({ world }) => world.venue.settleWithinMs))).toEqual(new Set([30_000]));
});

it("leaves the user's own scenarios alone", async () => {
  const file = join(folderWith({ "a.yaml": `name: a\nsignals: [${BUY}]` }), "a.yaml");
  expect(await at({ account: "netting" }, file)).toEqual(await loadCells([file], OPTIONS));
});

it("is an error when it leaves nothing", async () => {
  expect(await mistakesOf(at({ execution: "market" }, "core/requote"))).toEqual([expect.stringContaining("suits")]);
});

it("drops a cell whose faults would break the user's promise", async () => {
  expect(await at({ settleWithinMs: 9000 }, "reads/not-there-yet")).toHaveLength(6);
  expect(await mistakesOf(at({ settleWithinMs: 8000 }, "reads/not-there-yet"))).toHaveLength(1);
});

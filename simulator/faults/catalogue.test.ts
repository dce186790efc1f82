import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { parse } from "yaml";
import { parseFault } from "../../scenarios/load.ts";
import { BUY, bench, fault, LIMIT } from "../testing/bench.ts";
import { FAULT_KINDS } from "./catalogue.ts";
import { faultReference } from "./testing/reference.ts";

const PAGE = "../../docs/faults.md";
const MARK = "<!-- The rest is generated from simulator/faults/kinds: npx vitest run simulator/faults/catalogue -u -->";
const [written = ""] = readFileSync(new URL(PAGE, import.meta.url), "utf8").split(MARK);

test.each(FAULT_KINDS.map(({ kind }) => kind))(
  "%s fires on an ordinary bot with nothing but its kind given",
  (kind) => {
    const run = bench([fault(kind)], { idempotency: "keyed" });
    run.listen();
    run.announce("s1");
    for (const key of ["a", "a", "b"]) run.trade({ ...BUY, comment: "s1" }, key);
    run.read("positions");
    run.trade({ action: "cancel", order: run.trade(LIMIT).value?.order ?? 0 });
    run.pass(10_000);
    expect(new Set(run.fired())).toEqual(new Set([kind]));
  },
);

test("the reference page is current", async () => {
  await expect(`${written}${MARK}\n\n${faultReference()}\n`).toMatchFileSnapshot(PAGE);
});

test("the page's example does what its comments say", () => {
  const { faults } = parse(written.match(/```yaml\n(.*?)```/s)?.[1] ?? "");
  const run = bench(faults.map((each: object) => parseFault(each)));
  expect(run.read("positions").value).toEqual([]);
  expect(run.trade().answer).toBeUndefined();
  expect(run.read("positions").value).toEqual([]);
  expect([1, 2, 3].map(() => run.trade().value?.retcode)).toEqual([10004, 10004, 10009]);
  run.pass(30_000);
  expect(run.read("health", undefined).value?.healthy).toBe(false);
});

import { expect, test } from "vitest";
import { certaintyOfCode, isCertainNo } from "../../../simulator/certainty.ts";
import { heardBy } from "./heard.ts";

const meaningOf = (answer) => heardBy({ reply: { answer, place: 0 } }, 1).meaning;
const span = (from, to) => Array.from({ length: to - from + 1 }, (_, step) => from + step);

test("a return code is as certain to a diagnosis as it is to the simulator", () => {
  const CERTAINTY = { done: "happened", partial: "happened", placed: "placed", refused: "no", unknown: "unknown" };
  for (const retcode of [0, ...span(10_000, 10_060)]) {
    expect(CERTAINTY[meaningOf({ ok: true, value: { retcode } })], `${retcode}`).toBe(certaintyOfCode(retcode));
  }
});

test("so is a failure", () => {
  const failures = [
    ...["refused", "reset", "garbled", "timeout"].map((kind) => ({ kind })),
    ...span(400, 599).flatMap((status) =>
      [undefined, "not_connected"].map((error) => ({ kind: "http", status, error })),
    ),
  ];
  const refusals = failures.filter((failure) => meaningOf({ ok: false, failure }) === "refused");
  expect(refusals).toEqual(failures.filter(isCertainNo));
});

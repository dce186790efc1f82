import { expect, test } from "vitest";
import { addWrite, decide, dropUnmet, sight, tidy, wantedOf } from "./controller.ts";

const NOW = 100;
const WANTED = { sl: 1.09 };
const OTHER = { sl: 1.08 };
const write = (state, levels, sentAt, landsBy) => ({ state, levels, sentAt, landsBy });

function controllerWith(writes, levels = WANTED) {
  const controller = { wishes: [{ version: 1, levels: { ...levels } }], writes: [], span: {} };
  for (const one of writes) addWrite(controller, one);
  tidy(controller, () => true);
  return controller;
}

test("a write in doubt can still land after a list has shown its levels", () => {
  const controller = controllerWith([write("sent", OTHER, 1, 200)]);
  sight(controller, OTHER, 50);
  addWrite(controller, write("confirmed", WANTED, 60, 61));
  tidy(controller, () => true);
  expect(decide(controller, NOW, WANTED)).toBe("watch");
});

test.each([
  ["nothing is known to have been written", [], undefined, "send"],
  ["other levels are in force", [write("confirmed", OTHER, 1, 2)], undefined, "send"],
  ["the wanted levels got no answer", [write("sent", WANTED, 1, 200)], undefined, "send"],
  ["they were accepted", [write("confirmed", OTHER, 1, 2), write("accepted", WANTED, 3, 4)], undefined, "read-back"],
  ["they were accepted, and show", [write("accepted", WANTED, 3, 4)], WANTED, "settled"],
  [
    "an old list shows what they replaced",
    [write("confirmed", OTHER, 1, 2), write("confirmed", WANTED, 3, 4)],
    OTHER,
    "settled",
  ],
  ["others crossed them", [write("confirmed", OTHER, 1, 4), write("confirmed", WANTED, 3, 5)], WANTED, "send"],
  ["a fill with no stop came after", [write("confirmed", WANTED, 1, 2), write("confirmed", {}, 3, 4)], WANTED, "send"],
  ["others could still land", [write("sent", OTHER, 1, 200), write("confirmed", WANTED, 3, 4)], WANTED, "watch"],
  ["those others show", [write("sent", OTHER, 1, 200), write("confirmed", WANTED, 3, 4)], OTHER, "send"],
  ["their time has just run out", [write("sent", OTHER, 1, 90), write("confirmed", WANTED, 3, 4)], WANTED, "send"],
  [
    "they were sent again after that",
    [write("sent", OTHER, 1, 90), write("confirmed", WANTED, 91, 92)],
    undefined,
    "settled",
  ],
  [
    "only the same levels could still land",
    [write("sent", WANTED, 1, 200), write("confirmed", WANTED, 3, 4)],
    undefined,
    "settled",
  ],
  [
    "levels never seen before show",
    [write("confirmed", OTHER, 1, 2), write("sent", WANTED, 3, 200)],
    WANTED,
    "settled",
  ],
  [
    "levels show that an old list would too",
    [write("confirmed", WANTED, 1, 2), write("confirmed", OTHER, 3, 4), write("sent", WANTED, 5, 200)],
    WANTED,
    "send",
  ],
  ["a fill may have carried older stops", [write("unsure", WANTED, 0, 0)], undefined, "send"],
  ["that fill shows with the wanted ones", [write("unsure", WANTED, 0, 0)], WANTED, "settled"],
])("when %s", (_, writes, shown, step) => {
  const controller = controllerWith(writes);
  if (shown) sight(controller, shown, NOW);
  tidy(controller, () => true);
  expect(decide(controller, NOW, shown)).toBe(step);
});

test("giving up on one level keeps the other wanted", () => {
  const controller = controllerWith([write("confirmed", { sl: 1.09 }, 1, 2)], { sl: 1.09, tp: 1.12 });
  dropUnmet(controller);
  expect([wantedOf(controller.wishes), decide(controller, NOW)]).toEqual([{ sl: 1.09 }, "settled"]);
});

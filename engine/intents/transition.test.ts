import fc from "fast-check";
import { expect, test } from "vitest";
import { type Order, toUnits } from "../ports/index.ts";
import { tagOf } from "./marks.ts";
import type { Generation, IntentRecord } from "./record.ts";
import { filledUnitsOf, learn, type News, stateOf, statusOf } from "./transition.ts";

function submitted(attempts = 1) {
  const terms = { action: "open", symbol: "EURUSD", side: "buy", type: "limit", volume: 1 } as const;
  const generation: Generation = {
    request: terms,
    attempts: Array.from({ length: attempts }, () => ({ outcome: "sent" })),
    orders: [],
    wallMs: 0,
  };
  const record: IntentRecord = {
    ...terms,
    request: { ...terms, id: "a" },
    wallMs: 0,
    generations: [generation],
    wantedUnits: toUnits(1),
  };
  const answer = (verdict, result?, index = 0): News => ({
    type: "answer",
    attempt: generation.attempts[index],
    verdict,
    result,
  });
  return { record, generation, answer };
}

const order = (state, tenths): News => ({
  type: "order",
  order: { ticket: 7, state, volume: 1, remaining: (10 - tenths) / 10, positionId: 0 } as Order,
});

test("an intent goes through its states as news arrives", () => {
  const { record, generation, answer } = submitted();
  const states = [stateOf({ ...record, generations: [] }), stateOf(record)];
  for (const news of [answer("unknown"), order("placed", 0), order("partial", 4), order("filled", 10)]) {
    learn(generation, news);
    states.push(stateOf(record));
  }
  expect(states).toEqual(["prepared", "submitted", "unknown", "acknowledged", "partially-filled", "filled"]);
});

test("in any order and however often news comes, fills only grow, an end stays, and the last state is the same", () => {
  const life = fc.uniqueArray(fc.integer({ min: 1, max: 10 })).map((tenths) => tenths.toSorted((a, b) => a - b));
  fc.assert(
    fc.property(life, fc.boolean(), fc.infiniteStream(fc.nat()), (fills, replied, draws) => {
      const { record, generation, answer } = submitted();
      const total = fills.at(-1) ?? 0;
      const news: News[] = [
        replied ? answer("accepted", { retcode: 10009, order: 7 }) : answer("unknown"),
        order("placed", 0),
        ...fills.map((tenths) => order("partial", tenths)),
        ...fills.map((tenths): News => ({ type: "fills", ticket: 7, units: toUnits(tenths / 10), positionId: 7 })),
        order(total === 10 ? "filled" : "cancelled", total),
      ];
      const shuffled = [...news, ...news].map((one) => [draws.next().value, one] as const).sort(([a], [b]) => a - b);
      for (const [, one] of shuffled) {
        const before = { units: filledUnitsOf(record), over: statusOf(generation) === "over" };
        learn(generation, one);
        expect(filledUnitsOf(record)).toBeGreaterThanOrEqual(before.units);
        if (before.over) expect(statusOf(generation)).toBe("over");
        if (statusOf(generation) === "over") expect(filledUnitsOf(record)).toBe(toUnits(total / 10));
      }
      expect([statusOf(generation), generation.orders.length, stateOf(record) === "filled"]).toEqual([
        "over",
        1,
        total === 10,
      ]);
    }),
    { seed: 1 },
  );
});

test("a generation is void only if every attempt was refused, or a stored refusal was replayed", () => {
  const reply = fc.record({ verdict: fc.constantFrom("unknown", "retry", "final"), replayed: fc.boolean() });
  fc.assert(
    fc.property(fc.array(reply, { minLength: 1, maxLength: 4 }), (replies) => {
      const { generation, answer } = submitted(replies.length);
      for (const [index, { verdict, replayed }] of replies.entries())
        learn(generation, answer(verdict, { replayed }, index));
      const refusals = replies.filter(({ verdict }) => verdict !== "unknown");
      const certain = refusals.length === replies.length || refusals.some(({ replayed }) => replayed);
      expect(statusOf(generation)).toBe(certain ? "void" : "doubt");
    }),
    { seed: 1 },
  );
});

test("a tag fits 16 plain characters for any id, and tells ids and generations apart", () => {
  fc.assert(
    fc.property(fc.string({ unit: "binary", maxLength: 300, size: "max" }), (id) => {
      expect(tagOf(id, 1)).toMatch(/^[0-9a-z]{15}$/);
      expect(new Set([tagOf(id, 1), tagOf(id, 2), tagOf(`${id}1`, 1)]).size).toBe(3);
    }),
    { seed: 1 },
  );
  expect(new Set(Array.from({ length: 200_000 }, (_, index) => tagOf(`s${index}`, 1))).size).toBe(200_000);
});

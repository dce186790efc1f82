import { expect, test } from "vitest";
import { BUY, LIMIT, openAccount } from "../testing/account.ts";
import { fakeTime } from "../testing/time.ts";

const time = fakeTime();

/** An account on which the last of the requests is at the broker, with no reply and no tag to know it by. */
async function withUntraceable(...requests) {
  const nth = requests.length;
  const account = await openAccount({
    faults: [
      { kind: "lost-response", nth },
      { kind: "comment-rewrite", nth },
    ],
  });
  for (const request of requests) {
    account.submit(request);
    await time.pass(20_000);
  }
  const tickets = [...new Set(account.history("order").map(({ order }) => order.ticket))];
  return { account, engine: account.engine, tickets };
}

test("a fill resolved with no ticket cannot be closed, and the close does not claim to be done", async () => {
  const { account, engine } = await withUntraceable(BUY);
  await engine.resolve("a", { filled: 1 });
  const call = account.submit({ action: "close", id: "b", target: "a" });
  await time.pass(1000);
  expect(call.result).toMatchObject({ outcome: "guarded", reason: expect.stringContaining("no order ticket") });
});

test("a pending order that a person names goes on as working, and can be cancelled", async () => {
  const { account, engine, tickets } = await withUntraceable(LIMIT);
  expect(await engine.resolve("a", { order: tickets[0] })).toMatchObject({ outcome: "working", final: false });
  expect(engine.status().paused).toEqual([]);
  account.submit({ action: "cancel", id: "b", target: "a" });
  await time.pass(2000);
  expect(["a", "b"].map((id) => engine.intent(id)?.outcome)).toEqual(["cancelled", "done"]);
});

test("a mistaken resolution is refused, and changes nothing", async () => {
  const { engine, tickets } = await withUntraceable(BUY, { ...BUY, id: "b" });
  await expect(engine.resolve("b", { filled: 1, order: tickets[0] })).rejects.toThrow(/belongs to intent "a"/);
  await expect(engine.resolve("b", { filled: 1, order: String(tickets[1]) })).rejects.toThrow(/whole number/);
  await expect(engine.resolve("b", { filled: -1 })).rejects.toThrow(/at least that/);
  await expect(engine.resolve("b", { volume: 1 })).rejects.toThrow(/no field "volume"/);
  await expect(engine.resolve("b")).rejects.toThrow(/such as \{ filled: 0 \}/);
  await expect(engine.resolve("a", {})).rejects.toThrow(/not escalated/);
  await expect(engine.resolve("c", {})).rejects.toThrow(/no intent "c"/);
  expect(engine.intent("b")).toMatchObject({ outcome: "unknown", filled: 0, orders: [] });
});

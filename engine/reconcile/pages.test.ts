import { expect, test } from "vitest";
import { heldStill, readPages } from "./pages.ts";

const page = (tickets: number[]) => ({ ok: true as const, value: tickets.map((ticket) => ({ ticket })) });

test("only an empty page ends a list", async () => {
  const listing = await readPages(async (offset) => page([1, 2, 3].slice(offset, offset + 1)));
  expect(listing).toEqual({ rows: page([1, 2, 3]).value, complete: true });
});

test("a list that fails halfway, or ignores the offset, keeps its rows and proves nothing", async () => {
  const failure = { kind: "reset" } as const;
  const cutOff = await readPages(async (offset) => (offset ? { ok: false, failure } : page([1])));
  expect(cutOff).toEqual({ rows: [{ ticket: 1 }], complete: false, failure });
  expect(await readPages(async () => page([1]))).toEqual({ rows: [{ ticket: 1 }], complete: false });
});

test("a second pass shows that a row was skipped when the list shifted", async () => {
  const list = [1, 2, 3];
  const read = () => readPages(async (offset) => page(list.slice(offset, offset + 2)));
  const shifted = read();
  list.shift();
  expect(await shifted).toEqual({ rows: page([1, 2]).value, complete: true });
  expect(heldStill(await shifted, await read())).toBe(false);
  expect(heldStill(await read(), await read())).toBe(true);
});

import { expect, it } from "vitest";
import { VOCABULARY } from "../../harness/judge/vocabulary.ts";
import { CAPABILITIES } from "../../harness/run/bot.ts";
import { cellsOf } from "../load.ts";
import { planVenue } from "../plan/venue.ts";
import { bare, generator } from "./generate.ts";
import { simplerCells } from "./simpler.ts";

function cells(changes) {
  const recipe = { seed: "1", supports: CAPABILITIES, isEngine: false, unreachableFaults: [], dishonest: false };
  const cellOf = generator({ ...recipe, ...changes });
  return Array.from({ length: 400 }, (_, place) => cellOf(place + 1));
}

const hasCopies = ({ copies, world }) => copies !== undefined || world.faults.some(({ kind }) => kind === "deploy");

it("gives any bot other traders, and only the engine a second copy", () => {
  const [anyBots, engines] = [cells({}), cells({ isEngine: true })];
  expect([anyBots.some(({ world }) => world.outside), anyBots.some(({ world }) => world.accounts)]).toEqual([
    true,
    true,
  ]);
  expect([anyBots.some(hasCopies), engines.some(hasCopies)]).toEqual([false, true]);
});

it("aims faults at the accounts and copies of a scenario that has them", () => {
  const signals = [{ action: "buy", symbol: "EURUSD", volume: 1 }];
  const [own] = cellsOf(
    { name: "own", accounts: { 111: {}, 222: {} }, copies: 2, signals },
    { vocabulary: VOCABULARY },
  );
  const aims = cells({ from: [bare(own, "1")] }).flatMap(({ world }) => world.faults.map(({ aim }) => aim));
  expect(new Set(aims.map(({ account }) => account))).toEqual(new Set([undefined, "111", "222"]));
  expect(new Set(aims.map(({ copy }) => copy))).toEqual(new Set([undefined, 1, 2]));
});

it("shrinks all company away where nothing needs it", () => {
  const crowded = cells({ isEngine: true }).filter((cell) => cell.world.accounts || hasCopies(cell));
  for (let cell of crowded) {
    for (let next = cell; next; [next] = simplerCells(cell, planVenue())) cell = next;
    expect([cell.world.outside, cell.world.accounts, hasCopies(cell)]).toEqual([undefined, undefined, false]);
  }
});

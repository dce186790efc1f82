/** What each key does. A key is a character, or a name such as `down` or `ctrl-d`. */
import { WORST_FIRST } from "../digest/outcome.ts";
import type { OpenReport } from "./book.ts";
import { layoutOf, type Size, settle } from "./page.ts";
import { type Sheet, type State, showCell, showList, showSheet, TABS } from "./state.ts";

const HELP: Sheet = {
  title: "Keys and marks",
  facts: [
    ["↑ ↓  k j", "Move"],
    ["PgUp PgDn", "A page; also Ctrl-B, Ctrl-F and Space. Ctrl-U, Ctrl-D: half"],
    ["Home End", "First and last; also g and G"],
    ["Enter → l", "Open a scenario, a cell, a row of the grid or an event"],
    ["Esc ← h", "Go back, or clear the filter"],
    ["1-6  Tab", "Change tab; Shift-Tab goes the other way"],
    ["/", "Search names, faults, violations and causes"],
    ["f", "Filter by verdict"],
    ["n N", "Next and previous cell, on Timeline and Engine"],
    ["a", "Show all events of a timeline, or fold the routine ones"],
    ["q", "Quit. From a timeline, it prints the replay command"],
    ["Verdicts", "✗ failed  ? inconclusive  ~ accepted  ✓ passed  ○ skipped"],
    ["Grid", "✗ 4/6 is four failures among the six cells that ran"],
    ["Timeline", "░ outcome unknown to the bot  ! fault  ✗ violation  ? warning"],
  ],
};

const SYNONYMS: Readonly<Record<string, string>> = {
  j: "down",
  k: "up",
  l: "enter",
  right: "enter",
  h: "escape",
  left: "escape",
  backspace: "escape",
  g: "home",
  G: "end",
  " ": "page-down",
  "ctrl-f": "page-down",
  "ctrl-b": "page-up",
};

export function press(state: State, pressed: string, book: OpenReport, size: Size): State {
  if (state.typing && pressed !== "up" && pressed !== "down") return type(state, pressed);
  const key = SYNONYMS[pressed] ?? pressed;
  const page = book.pageOf(state, size);
  const name = state.sheet ? "sheet" : state.tab;
  const place = settle(page, state.places[name], size.height);
  const { body } = layoutOf(page, size.height);
  const steps: Readonly<Record<string, number>> = {
    down: 1,
    up: -1,
    "page-down": body - 1,
    "page-up": 1 - body,
    "ctrl-d": body >> 1,
    "ctrl-u": -(body >> 1),
    end: page.count,
    home: -page.count,
  };
  const step = steps[key];
  if (step !== undefined) {
    const moved = settle(page, { ...place, cursor: place.cursor + step }, size.height);
    return { ...state, typing: false, places: { ...state.places, [name]: moved } };
  }
  if (key === "q") return { ...state, quit: true };
  if (state.sheet && (key === "escape" || key === "enter" || key === "?")) return { ...state, sheet: undefined };
  if (key === "enter") return page.entryAt(place.cursor)?.open?.(state) ?? state;
  return command({ ...state, sheet: undefined }, key, book) ?? state;
}

function command(state: State, key: string, book: OpenReport): State | undefined {
  const { tab, filter } = state;
  const turn = (by: number): State => ({ ...state, tab: TABS.at((TABS.indexOf(tab) + by) % TABS.length) ?? tab });
  switch (key) {
    case "?":
      return showSheet(state, HELP);
    case "tab":
      return turn(1);
    case "shift-tab":
      return turn(-1);
    case "/":
      return { ...showList(state, { ...filter, query: "" }), typing: true };
    case "f": {
      const outcomes = [undefined, ...WORST_FIRST.filter((outcome) => book.score.counts[outcome] > 0)];
      return showList(state, { ...filter, outcome: outcomes[outcomes.indexOf(filter.outcome) + 1] });
    }
    case "escape":
      if (tab === "Timeline") return { ...state, tab: state.cameFrom };
      if (tab === "Scenarios" && (filter.query || filter.outcome || filter.fault))
        return showList(state, { query: "" });
      return { ...state, tab: "Overview" };
    case "a":
      if (tab !== "Timeline") return undefined;
      return { ...state, unfolded: !state.unfolded, places: { ...state.places, Timeline: undefined } };
    case "n":
    case "N": {
      if (tab !== "Timeline" && tab !== "Engine") return undefined;
      const cells = book.matching(filter).flatMap((scenario) => scenario.cells);
      const next = state.cell && cells[cells.indexOf(state.cell) + (key === "n" ? 1 : -1)];
      return next && showCell(state, next);
    }
    default: {
      const numbered = TABS[Number(key) - 1];
      return numbered && { ...state, tab: numbered };
    }
  }
}

function type(state: State, key: string): State {
  const { query } = state.filter;
  const search = (text: string): State => showList(state, { ...state.filter, query: text });
  if (key === "enter") return { ...state, typing: false };
  if (key === "escape") return { ...search(""), typing: false };
  if (key === "backspace") return search([...query].slice(0, -1).join(""));
  if (key === "ctrl-u") return search("");
  return [...key].length === 1 ? search(query + key) : state;
}

import type { Outcome } from "../digest/outcome.ts";
import type { CellReport } from "../report.ts";
import type { Fact } from "../story/detail.ts";

export const TABS = ["Overview", "Scenarios", "Timeline", "Metrics", "Engine", "Search"] as const;
type Tab = (typeof TABS)[number];

/** Indexes of a page's entries: the one chosen, and the first on screen. */
export interface Place {
  readonly cursor: number;
  readonly top: number;
}

export interface Filter {
  readonly query: string;
  readonly outcome?: Outcome;
  readonly fault?: string;
}

/** Text shown over a tab until it is dismissed. */
export interface Sheet {
  readonly title: string;
  readonly facts: readonly Fact[];
}

export interface State {
  readonly tab: Tab;
  readonly sheet?: Sheet;
  /** Missing until the reader moves, so that each page can choose where to start. */
  readonly places: Readonly<Partial<Record<Tab | "sheet", Place>>>;
  readonly filter: Filter;
  readonly typing: boolean;
  /** Scenarios opened or shut by hand. */
  readonly toggled: ReadonlySet<string>;
  /** The cell of the Timeline and Engine tabs. */
  readonly cell: CellReport | undefined;
  readonly unfolded: boolean;
  /** Where going back from the timeline leads. */
  readonly cameFrom: Tab;
  readonly quit: boolean;
}

export function initialState(cell: CellReport | undefined): State {
  return {
    tab: "Overview",
    places: {},
    filter: { query: "" },
    typing: false,
    toggled: new Set(),
    cell,
    unfolded: false,
    cameFrom: "Scenarios",
    quit: false,
  };
}

export function showCell(state: State, cell: CellReport): State {
  const places = { ...state.places, Timeline: undefined, Engine: undefined };
  if (state.tab === "Timeline" || state.tab === "Engine") return { ...state, cell, places };
  return { ...state, cell, places, tab: "Timeline", cameFrom: state.tab };
}

export function showList(state: State, filter: Filter): State {
  return { ...state, tab: "Scenarios", filter, toggled: new Set(), places: { ...state.places, Scenarios: undefined } };
}

export function showSheet(state: State, sheet: Sheet): State {
  return { ...state, sheet, places: { ...state.places, sheet: undefined } };
}

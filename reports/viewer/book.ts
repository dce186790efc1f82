/** A report as pages. It remembers the last page and list that it made, so that moving about costs nothing. */
import { complaintOf } from "../digest/failures.ts";
import { faultsOf } from "../digest/grid.ts";
import { outcomeOf, type ScenarioResult, type Score, scenariosOf, scoreOf, worstFirst } from "../digest/outcome.ts";
import type { CellReport, Evidence, Report } from "../report.ts";
import { diagnosisOf } from "../story/story.ts";
import { factLines } from "../terminal/story.ts";
import { BLANK, hang, span } from "../text/line.ts";
import { MARGIN, type Page, type Size, textPage } from "./page.ts";
import { enginePage } from "./pages/engine.ts";
import { metricsLines } from "./pages/metrics.ts";
import { overviewPage } from "./pages/overview.ts";
import { scenariosPage } from "./pages/scenarios.ts";
import { searchPage } from "./pages/search.ts";
import { timelinePage } from "./pages/timeline.ts";
import type { Filter, State } from "./state.ts";

/** A cell's history once replayed, or what to say in its place. */
export type Replayed = Evidence | string;

function remembered<Value>(): (inputs: readonly unknown[], make: () => Value) => Value {
  let last: { readonly inputs: readonly unknown[]; readonly value: Value } | undefined;
  return (inputs, make) => {
    if (!last || inputs.some((input, index) => input !== last?.inputs[index])) last = { inputs, value: make() };
    return last.value;
  };
}

export class OpenReport {
  readonly score: Score;
  readonly replayed = new Map<CellReport, Replayed>();
  readonly #report: Report;
  readonly #searchable = new Map<CellReport, string>();
  readonly #list = remembered<ScenarioResult[]>();
  readonly #page = remembered<Page>();

  constructor(report: Report) {
    this.#report = report;
    this.score = scoreOf(report.cells);
  }

  /** Failures first, among the scenarios and within each. */
  matching(filter: Filter): ScenarioResult[] {
    return this.#list([filter], () => {
      const words = filter.query.toLowerCase().split(" ").filter(Boolean);
      const cells = this.#report.cells.filter(
        (cell) =>
          (!filter.outcome || outcomeOf(cell) === filter.outcome) &&
          (!filter.fault || faultsOf(cell).includes(filter.fault)) &&
          words.every((word) => this.#textOf(cell).includes(word)),
      );
      return scenariosOf(worstFirst(cells, outcomeOf));
    });
  }

  pageOf(state: State, size: Size): Page {
    const { tab, sheet, filter, typing, toggled, cell, unfolded } = state;
    const replayed = cell && this.replayed.get(cell);
    const inputs = [tab, sheet, filter, typing, toggled, cell, unfolded, replayed, size.width, size.height];
    return this.#page(inputs, () => this.#make(state, { ...size, width: size.width - MARGIN }, replayed));
  }

  #make(state: State, size: Size, replayed: Replayed | undefined): Page {
    const { tab, sheet } = state;
    const report = this.#report;
    if (sheet) {
      const title = hang([], span(sheet.title, "strong"), size.width);
      return textPage([...title, BLANK, ...factLines(sheet.facts, size.width)], "Esc back");
    }
    if (tab === "Overview") return overviewPage(report, size);
    if (tab === "Metrics") return textPage(metricsLines(report, size.width), "↑↓ scroll");
    if (tab === "Search") return searchPage(report, size);
    if (!state.cell) {
      const none = report.search
        ? "A search keeps only its failures, and this one has none."
        : "This report has no cells.";
      return textPage(hang([], span(none), size.width), "");
    }
    if (tab === "Scenarios") return scenariosPage(this.matching(state.filter), report.cells.length, state, size);
    const cell = typeof replayed === "object" ? { ...state.cell, evidence: replayed } : state.cell;
    const absence = typeof replayed === "string" ? replayed : "Replaying the cell…";
    return tab === "Timeline" ? timelinePage(cell, absence, state.unfolded, size) : enginePage(cell, absence, size);
  }

  #textOf(cell: CellReport): string {
    const known = this.#searchable.get(cell);
    if (known !== undefined) return known;
    const checks = [...cell.violations, ...cell.warnings].map(({ check }) => check);
    const parts = [cell.name, cell.pack, cell.flow, ...faultsOf(cell), ...checks, complaintOf(cell)];
    const text = [...parts, diagnosisOf(cell)?.title].join(" ").toLowerCase();
    this.#searchable.set(cell, text);
    return text;
  }
}

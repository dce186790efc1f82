import { checkOf, complaintOf } from "../../digest/failures.ts";
import { OUTCOMES, outcomeOf, type ScenarioResult, scorePhrase } from "../../digest/outcome.ts";
import type { CellReport } from "../../report.ts";
import { diagnosisOf } from "../../story/story.ts";
import { columnsOf, hang, type Line, pad, span } from "../../text/line.ts";
import { counted, whole } from "../../text/quantities.ts";
import type { Entry, Page, Size } from "../page.ts";
import { type State, showCell } from "../state.ts";

const MAX_NAME_COLUMNS = 36;
const MAX_AXES_COLUMNS = 90;
const CHECK_COLUMNS = 17;

function cellPreview(cell: CellReport, width: number): Line[] {
  const cause = diagnosisOf(cell)?.title;
  const lines = [
    cell.name,
    complaintOf(cell),
    cause && `Likely cause: ${cause}`,
    cell.accepted && `Accepted: ${cell.accepted.reason}`,
  ];
  return lines.flatMap((text, index) => (text ? hang([], span(text, index === 0 ? "faint" : "plain"), width) : []));
}

function cellEntry(cell: CellReport, width: number): Entry {
  const { mark, tone } = OUTCOMES[outcomeOf(cell)];
  const axes = Object.entries(cell.axes).map(([axis, value]) => `${axis.replace(/^venue\./, "")}=${value}`);
  const check = checkOf(cell) ?? (cell.warnings[0] && `! ${cell.warnings[0].check}`) ?? "";
  const name = pad(
    [span(axes.join(" ") || cell.name)],
    Math.min(MAX_AXES_COLUMNS, width - 8 - (check ? CHECK_COLUMNS : 0)),
  );
  return {
    lines: [[span(`    ${mark} `, tone), ...name, span(`  ${check}`, "faint")]],
    preview: () => cellPreview(cell, width),
    open: (state) => showCell(state, cell),
  };
}

function scenarioEntry({ name, cells, score }: ScenarioResult, isOpen: boolean, columns: number, width: number): Entry {
  const { mark, tone } = OUTCOMES[score.worst];
  const [{ description = "", source }] = cells;
  return {
    lines: [
      [
        span(isOpen ? "▾ " : "▸ ", "faint"),
        span(`${mark} `, tone),
        ...pad([span(name, "strong")], columns),
        span(`  ${scorePhrase(score)}`, score.worst === "pass" ? "faint" : tone),
      ],
    ],
    preview: () => [
      ...hang([], span(description), width),
      [span(source ? `${source.file}:${source.line}` : "", "faint")],
    ],
    open: (state) => {
      const toggled = new Set(state.toggled);
      if (!toggled.delete(name)) toggled.add(name);
      return { ...state, toggled };
    },
  };
}

export function scenariosPage(scenarios: readonly ScenarioResult[], total: number, state: State, size: Size): Page {
  const { filter, typing, toggled } = state;
  const narrowed = Boolean(filter.query || filter.fault);
  const isOpen = ({ name }: ScenarioResult): boolean => (narrowed || scenarios.length === 1) !== toggled.has(name);
  const rows = scenarios.flatMap<ScenarioResult | CellReport>((each) => (isOpen(each) ? [each, ...each.cells] : each));
  const matches = scenarios.reduce((sum, { cells }) => sum + cells.length, 0);
  const columns = Math.min(
    size.width > 120 ? 2 * MAX_NAME_COLUMNS : MAX_NAME_COLUMNS,
    scenarios.reduce((most, { name }) => Math.max(most, columnsOf(name)), 0),
  );
  const terms = [
    filter.outcome && `only ${OUTCOMES[filter.outcome].word}`,
    filter.fault && `fault ${filter.fault}`,
    (typing || filter.query) && `/${filter.query}${typing ? "█" : ""}`,
  ];
  const count = `${matches === total ? "" : `${whole(matches)} of `}${counted(total, "cell")}`;
  const summary =
    matches === 0 && total > 0 ? "No cell matches" : `${count} in ${counted(scenarios.length, "scenario")}`;
  return {
    head: [[span(summary, "faint"), span(`   ${terms.filter(Boolean).join("   ")}`, "accent")]],
    count: rows.length,
    entryAt(index) {
      const row = rows[index];
      return (
        row && ("cells" in row ? scenarioEntry(row, isOpen(row), columns, size.width) : cellEntry(row, size.width))
      );
    },
    cursor: true,
    pane: size.height > 30 ? 6 : 4,
    hints: typing ? "Type to search  Enter keep  Esc clear" : "Enter open  / search  f filter  Esc back",
  };
}

/** The grid, and the list of cells that it filters. */
import { complaintOf } from "../digest/failures.ts";
import { faultsOf, gridOf, squarePhrase } from "../digest/grid.ts";
import { OUTCOMES, outcomeOf, scenariosOf, scorePhrase, WORST_FIRST, worstFirst } from "../digest/outcome.ts";
import type { CellReport } from "../report.ts";
import type { Fact } from "../story/detail.ts";
import { findingFacts } from "../terminal/story.ts";
import { type Html, html } from "./html.ts";
import { storyHtml } from "./story.ts";

export function gridHtml(cells: readonly CellReport[]): Html {
  const { flows, rows } = gridOf(cells);
  const body = rows.map(
    ({ fault, scores }) =>
      html`<tr><th>${fault}</th>${scores.map((score, column) => {
        if (!score) return html`<td></td>`;
        return html`<td><a href="#cells" class="${score.worst}" data-fault="${fault}" data-flow="${flows[column]}" title="${scorePhrase(score)}">${squarePhrase(score)}</a></td>`;
      })}</tr>`,
  );
  return html`<div class="scroll"><table class="grid">
    <thead><tr><th></th>${flows.map((flow) => html`<th>${flow}</th>`)}</tr></thead><tbody>${body}</tbody>
  </table></div>`;
}

function cellHtml(cell: CellReport): Html {
  const outcome = outcomeOf(cell);
  const marks = html`data-outcome="${outcome}" data-flow="${cell.flow}" data-faults="${faultsOf(cell).join(",")}"`;
  const line = html`<b class="${outcome}">${OUTCOMES[outcome].mark}</b> ${cell.name} <small>${complaintOf(cell)}</small>`;
  const more = [...findingFacts("Warning", cell.warnings), ...cell.caveats.map((caveat): Fact => ["Caveat", caveat])];
  // Most cells pass with nothing to add, and a line is all that they cost.
  if (outcome === "skipped" || (outcome === "pass" && cell.warnings.length === 0))
    return html`<li ${marks}>${line}</li>`;
  return html`<li ${marks}><details><summary>${line}</summary>${storyHtml(cell, "short", false, more)}</details></li>`;
}

export function cellsHtml(cells: readonly CellReport[]): Html {
  const scenarios = worstFirst(scenariosOf(cells), ({ score }) => score.worst).map(({ name, cells: own, score }) => {
    return html`<details class="scenario">
      <summary><b class="${score.worst}">${OUTCOMES[score.worst].mark}</b> ${name} <small>${scorePhrase(score)}</small></summary>
      <p>${own[0].description}</p>
      <ul>${worstFirst(own, outcomeOf).map(cellHtml)}</ul>
    </details>`;
  });
  return html`<p class="filters">
      <input id="query" type="search" placeholder="Search names and violations" aria-label="Search">
      <select id="outcome" aria-label="Verdict"><option value="">every verdict</option>
        ${WORST_FIRST.map((outcome) => html`<option value="${outcome}">${OUTCOMES[outcome].word}</option>`)}
      </select>
      <button id="square" type="button" hidden></button><output id="shown"></output>
    </p>${scenarios}`;
}

import type { CellReport } from "../report.ts";
import { detailOf, type Fact } from "../story/detail.ts";
import { type Length, storyOf } from "../story/story.ts";
import type { Chapter, Row } from "../story/timeline.ts";
import { chapterTitle } from "../terminal/lanes.ts";
import { conclusionsOf } from "../terminal/story.ts";
import { moment } from "../text/quantities.ts";
import { type Html, html } from "./html.ts";
import { gaugePlot } from "./plots.ts";

const MAX_DETAILS = 12;

function factList(facts: readonly Fact[]): Html {
  return html`${facts.map(([label, text]) => html`<dt>${label}</dt><dd${label === "Excess" && html` class="fail"`}>${text}</dd>`)}`;
}

function rowHtml(row: Row, detailed: boolean): Html {
  const classes = [row.ambiguous && "doubt", row.routine !== undefined && "routine", row.mark]
    .filter(Boolean)
    .join(" ");
  if (row.mark === "violation" || row.mark === "warning") {
    return html`<tr class="${classes}"><td></td><td colspan="3">${row.mark === "violation" ? "✗" : "?"} ${row.text}</td></tr>`;
  }
  const text = row.mark === "fault" ? `! ${row.text}` : row.text;
  const facts = detailed ? detailOf(row).slice(0, MAX_DETAILS) : [];
  const body = facts.length > 0 ? html`<details><summary>${text}</summary><dl>${factList(facts)}</dl></details>` : text;
  const lanes = ["bot", "link", "broker"].map((lane) => html`<td>${lane === row.lane && body}</td>`);
  return html`<tr class="${classes}"><td>${moment(row.at)}</td>${lanes}</tr>`;
}

function chapterHtml(chapter: Chapter, detailed: boolean): Html {
  return html`<div class="scroll"><table class="lanes">
    <caption>${chapterTitle(chapter)}</caption>
    <thead><tr><th>Time</th><th>Bot</th><th>Link</th><th>Broker</th></tr></thead>
    <tbody>${chapter.rows.map((row) => rowHtml(row, detailed))}</tbody>
  </table></div>`;
}

/** With `detailed`, each row opens to show its event, and the engine's gauges are plotted. */
export function storyHtml(cell: CellReport, length: Length, detailed: boolean, more: readonly Fact[] = []): Html {
  const story = storyOf(cell, length);
  const legend = html`<p class="legend">
    <span class="doubt">outcome unknown to the bot</span> <span class="fault">! fault</span> <span class="fail">✗ violation</span> ${story.leftOut}
  </p>`;
  return html`${story.chapters.map((chapter) => chapterHtml(chapter, detailed))}
    ${story.chapters.length > 0 && legend}
    ${detailed && cell.evidence && gaugePlot(cell.evidence.history)}
    <dl class="facts">${factList([...conclusionsOf(story), ...more])}<dt>Replay</dt><dd><code>${story.replay}</code></dd></dl>`;
}

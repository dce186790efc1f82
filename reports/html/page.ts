/** `report.html`: one file that needs no network, and is forbidden one. */
import { createHash } from "node:crypto";
import { alikeOf, type FailureGroup, failureGroupsOf } from "../digest/failures.ts";
import { figuresOf, headlinePathsOf, METRIC_PATHS, SPLIT_COLUMNS } from "../digest/metrics.ts";
import { nextStepOf } from "../digest/next-step.ts";
import { firstItems, itemPhrase, type Notice, noticesOf } from "../digest/notices.ts";
import { groundsOf, OUTCOMES } from "../digest/outcome.ts";
import { ambiguityPhrase } from "../digest/plots.ts";
import { runFiguresOf } from "../digest/tolerated.ts";
import type { Report, SearchReport } from "../report.ts";
import { counted, whole } from "../text/quantities.ts";
import { cellsHtml, gridHtml } from "./cells.ts";
import { Html, html } from "./html.ts";
import { histogramPlot } from "./plots.ts";
import { SCRIPT } from "./script.ts";
import { storyHtml } from "./story.ts";
import { STYLE } from "./style.ts";

const FAILURES = { open: 2, told: 50 };
const MAX_ITEMS = 200;

function tiles(report: Report, paths: readonly string[]): Html {
  return html`<dl class="tiles">${runFiguresOf(report, paths).map(({ label, text, harm }) => {
    const [value, remark] = text.split(/(?= \()/);
    return html`<div><dt>${label}</dt><dd${harm && html` class="fail"`}>${value}${remark && html`<small>${remark}</small>`}</dd></div>`;
  })}</dl>`;
}

function failureCard(group: FailureGroup, index: number): Html {
  const { title, example, extent } = group;
  const alike = alikeOf(group);
  return html`<details class="card failure"${index < FAILURES.open && " open"}>
    <summary><span class="fail">✗</span> ${title} <small>${extent}</small></summary>
    <p class="name">${example.name}</p><p class="faint">${example.description}</p>
    ${storyHtml(example, "short", true, alike ? [["Fails alike", alike]] : [])}
  </details>`;
}

function noticeCard({ title, items, gates }: Notice): Html {
  const list = html`<ul class="items">${firstItems(items, MAX_ITEMS).map(
    (item) => html`<li><b class="${item.tone}">${item.mark}</b>${itemPhrase(item)}</li>`,
  )}</ul>`;
  if (gates) return html`<div class="card"><h3>${title}</h3>${list}</div>`;
  return html`<details class="card"><summary>${title}<small>${counted(items.length, "kind")}</small></summary>${list}</details>`;
}

function splitTables({ splits }: Report): Html[] {
  const paths = SPLIT_COLUMNS.map(([path]) => path);
  return Object.entries(splits).flatMap(([dimension, split]) => {
    const rows = Object.entries(split).map(([name, metrics]) => ({ name, figures: figuresOf(metrics, paths) }));
    if (!rows[0]) return [];
    return html`<details class="split"${dimension === "operation" && " open"}><summary>By ${dimension}</summary><div class="scroll"><table class="numbers">
      <thead><tr><th></th>${rows[0].figures.map(({ label }) => html`<th>${label}</th>`)}</tr></thead>
      <tbody>${rows.map(
        ({ name, figures }) =>
          html`<tr><th>${name}</th>${figures.map(({ text, harm }) => html`<td${harm && html` class="fail"`}>${text}</td>`)}</tr>`,
      )}</tbody>
    </table></div></details>`;
  });
}

function coverageCards({ runs, faultsFired, statesReached }: SearchReport): Html {
  const card = (title: string, counts: Readonly<Record<string, number>>): Html =>
    html`<div class="card"><h3>${title}</h3><table class="numbers bars">${Object.entries(counts).map(
      ([name, count]) =>
        html`<tr${count === 0 && html` class="warn"`}><th>${name}</th><td><meter value="${count}" max="${runs}"></meter></td><td>${whole(count)}</td></tr>`,
    )}</table></div>`;
  return html`${card("Runs in which each fault fired", faultsFired)}${card("Runs that reached each state", statesReached)}`;
}

function sectionsOf(report: Report): (readonly [id: string, title: string, body: Html])[] {
  const { cells, metrics, search } = report;
  const groups = failureGroupsOf(report);
  const notices = noticesOf(report).reverse();
  const untold = groups.length - FAILURES.told;
  const more = untold > 0 && html`<p>${counted(untold, "more kind")} of failure are under Cells.</p>`;
  const others = METRIC_PATHS.filter((path) => !headlinePathsOf(report).includes(path));
  const ambiguity = html`<div class="card"><p>${ambiguityPhrase(metrics.ambiguityMs)}</p>${histogramPlot(report)}</div>`;
  const sections = [
    ["failures", "Failures", groups.length > 0 && html`${groups.slice(0, FAILURES.told).map(failureCard)}${more}`],
    ["notices", "Notices", notices.length > 0 && html`${notices.map(noticeCard)}`],
    ["coverage", "Search coverage", search && coverageCards(search)],
    ["grid", "Faults by flow", cells.length > 0 && html`<div class="card">${gridHtml(cells)}</div>`],
    ["ambiguity", "Ambiguity", report.ambiguity.length > 0 && ambiguity],
    [
      "metrics",
      "Metrics",
      html`<div class="card">${splitTables(report)}<details class="split"><summary>More metrics of the whole run</summary>${tiles(report, others)}</details></div>`,
    ],
    ["cells", "Cells", cells.length > 0 && html`<div class="card">${cellsHtml(cells)}</div>`],
  ] as const;
  return sections.flatMap(([id, title, body]) => (body ? [[id, title, body] as const] : []));
}

export function formatHtml(report: Report): string {
  const sections = sectionsOf(report);
  const verdict = report.verdict.toUpperCase();
  const hash = (source: string): string => `'sha256-${createHash("sha256").update(source).digest("base64")}'`;
  const page = html`<!doctype html><html lang="en"><head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${hash(STYLE)}; script-src ${hash(SCRIPT)}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${verdict} ${report.bot} · fillproof</title>
    <style>${new Html(STYLE)}</style>
  </head><body>
    <header class="${report.verdict}">
      <p class="faint">fillproof ${report.command} · ${report.driver} driver · seed ${report.seed}</p>
      <h1>${OUTCOMES[report.verdict].mark} ${verdict} <span>${report.bot}</span></h1>
      <p class="grounds">${groundsOf(report)}</p>
      <p class="grounds"><b>Next:</b> ${nextStepOf(report)}</p>
      <nav>${sections.map(([id, title]) => html`<a href="#${id}">${title}</a>`)}</nav>
    </header>
    <main>
      ${tiles(report, headlinePathsOf(report))}
      ${sections.map(([id, title, body]) => html`<section id="${id}"><h2>${title}</h2>${body}</section>`)}
    </main>
    <script>${new Html(SCRIPT)}</script>
  </body></html>`;
  return `${page.source}\n`;
}

import type { History } from "../../simulator/history.ts";
import { BREAKER_LEVELS, type Gauge, gaugesOf, histogramOf } from "../digest/plots.ts";
import type { Report } from "../report.ts";
import { decimal, duration, whole } from "../text/quantities.ts";
import { type Html, html } from "./html.ts";

const WIDTH = 720;
const BARS = { top: 40, height: 140, foot: 26 };
const STEPS = { left: 84, right: 24, top: 24, height: 48, band: 88, ticks: 4 };

export function histogramPlot({ ambiguity, metrics }: Report): Html {
  const buckets = histogramOf(ambiguity, metrics.ambiguityMs);
  const tallest = Math.max(...buckets.map(({ count }) => count));
  const step = Math.min(110, WIDTH / buckets.length);
  const floor = BARS.top + BARS.height;
  const bars = buckets.map(({ label, count, marks }, index) => {
    const middle = decimal((WIDTH - step * buckets.length) / 2 + step * (index + 0.5), 1);
    const height = count === 0 ? 0 : Math.max(2, Math.round((count / tallest) * BARS.height));
    return html`<g transform="translate(${middle})" text-anchor="middle">
      <rect x="${decimal(-step * 0.42, 1)}" y="${floor - height}" width="${decimal(step * 0.84, 1)}" height="${height}" rx="2"/>
      <text y="${floor - height - 6}">${whole(count)}</text>
      <text class="mark" y="${floor - height - 22}">${marks.join(" ")}</text>
      <text y="${floor + 18}">${label}</text>
    </g>`;
  });
  return html`<svg class="plot" role="img" aria-label="Histogram of ambiguity" viewBox="0 0 ${WIDTH} ${floor + BARS.foot}">
    <path class="axis" d="M0 ${floor}H${WIDTH}"/>${bars}
  </svg>`;
}

function gaugeBand({ name, readings, top }: Gauge, index: number, xOf: (atMs: number) => string): Html {
  const floor = STEPS.top + STEPS.height;
  const yOf = (value: number): string => decimal(floor - (value / top) * STEPS.height, 1);
  const right = WIDTH - STEPS.right;
  const path = readings.map(([at, value], nth) =>
    nth === 0 ? `M${xOf(at)} ${yOf(value)}` : `H${xOf(at)}V${yOf(value)}`,
  );
  const levels =
    name === "Breaker" ? [...BREAKER_LEVELS.entries()] : [0, top].map((value) => [value, whole(value)] as const);
  return html`<g transform="translate(0 ${index * STEPS.band})">
    <text class="mark" x="${STEPS.left}" y="14">${name}</text>
    ${levels.map(
      ([value, label]) => html`<path class="axis" d="M${STEPS.left} ${yOf(value)}H${right}"/>
        <text x="${STEPS.left - 8}" y="${yOf(value)}" dy="4" text-anchor="end">${label}</text>`,
    )}
    <path class="step" d="${path.join("")}H${right}"/>
  </g>`;
}

export function gaugePlot(history: History): Html | undefined {
  const { gauges, endMs } = gaugesOf(history);
  if (gauges.length === 0) return undefined;
  const xOf = (atMs: number): string => decimal(STEPS.left + (atMs / endMs) * (WIDTH - STEPS.left - STEPS.right), 1);
  const foot = gauges.length * STEPS.band;
  const ticks = Array.from({ length: STEPS.ticks + 1 }, (_, index) => (endMs * index) / STEPS.ticks);
  return html`<svg class="plot" role="img" aria-label="Breaker, tokens and queue over time" viewBox="0 0 ${WIDTH} ${foot + 8}">
    ${gauges.map((gauge, index) => gaugeBand(gauge, index, xOf))}
    ${ticks.map((at) => html`<text x="${xOf(at)}" y="${foot + 2}" text-anchor="middle">${duration(at)}</text>`)}
  </svg>`;
}

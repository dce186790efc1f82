import { BREAKER_LEVELS, type Gauge, gaugesOf } from "../../digest/plots.ts";
import type { CellReport } from "../../report.ts";
import { cellHeading } from "../../terminal/story.ts";
import { BLANK, hang, type Line, span, stack } from "../../text/line.ts";
import { duration, whole } from "../../text/quantities.ts";
import { type Page, type Size, textPage } from "../page.ts";

const AXIS_COLUMNS = 11;
const BLOCKS = " ▁▂▃▄▅▆▇█";
const TICKS = 4;

/** Every value that a gauge took within each column, so that a brief spike is not lost between two samples. */
function valuesByColumn({ readings }: Gauge, endMs: number, columns: number): number[][] {
  let next = 0;
  return Array.from({ length: columns }, (_, column) => {
    const held = readings[next - 1]?.[1];
    const values = held === undefined ? [] : [held];
    for (
      let reading = readings[next];
      reading && reading[0] < ((column + 1) * endMs) / columns;
      reading = readings[++next]
    ) {
      values.push(reading[1]);
    }
    return values;
  });
}

function axis(label: string): Line {
  return [span(`${label} │`.padStart(AXIS_COLUMNS), "faint")];
}

function breakerLines(columns: readonly (readonly number[])[]): Line[] {
  const tones = ["good", "warn", "bad"] as const;
  return BREAKER_LEVELS.map((state, level) => [
    ...axis(state),
    span(columns.map((values) => (values.includes(level) ? "━" : " ")).join(""), tones[level]),
  ]).reverse();
}

function levelLines({ name, top }: Gauge, columns: readonly (readonly number[])[], rows: number): Line[] {
  // What matters is how low the tokens ran, and how deep the queue grew.
  const extreme = name === "Tokens" ? Math.min : Math.max;
  const eighths = columns.map((values) =>
    values.length === 0 ? 0 : Math.ceil((values.reduce((one, other) => extreme(one, other)) / top) * rows * 8),
  );
  return Array.from({ length: rows }, (_, row) => {
    const below = (rows - 1 - row) * 8;
    const blocks = eighths.map((height) => BLOCKS.charAt(Math.max(0, Math.min(8, height - below)))).join("");
    return [...axis(row === 0 ? whole(top) : row === rows - 1 ? "0" : ""), span(blocks, "accent")];
  });
}

function timeLine(endMs: number, columns: number): Line {
  const step = Math.floor(columns / TICKS);
  const labels = Array.from({ length: TICKS }, (_, tick) =>
    `┴${duration((endMs * tick * step) / columns)}`.padEnd(step, "─"),
  );
  return [span(`${"└".padStart(AXIS_COLUMNS)}${labels.join("").slice(1)}`, "faint")];
}

/** Breaker state, tokens and queue depth over time. */
export function enginePage(cell: CellReport, absence: string, { width, height }: Size): Page {
  const head = [...cellHeading(cell, width).slice(0, 2), BLANK];
  const { gauges, endMs } = gaugesOf(cell.evidence?.history ?? []);
  const hints = "n/N cell  3 its timeline";
  if (gauges.length === 0) {
    const none =
      "This bot noted no breaker state, tokens or queue depth here. Any bot can, with ctx.note({ message, gauges }).";
    return textPage(hang([], span(cell.evidence ? none : absence), width), hints, head);
  }
  const columns = Math.max(TICKS, width - AXIS_COLUMNS - 1);
  // Three titles, two gaps, the breaker's three rows and the time axis.
  const rows = Math.max(2, Math.min(10, (height - head.length - 9) >> 1));
  const idle = gauges.find(
    ({ name, readings }) => name === "Queue depth" && readings.every(([, depth]) => depth === 0),
  );
  const plots = gauges
    .filter((gauge) => gauge !== idle)
    .map((gauge) => {
      const values = valuesByColumn(gauge, endMs, columns);
      return [
        [span(gauge.name, "strong")],
        ...(gauge.name === "Breaker" ? breakerLines(values) : levelLines(gauge, values, rows)),
      ];
    });
  const drawn = plots.length > 0 ? [...stack(...plots), timeLine(endMs, columns)] : [];
  const said = idle ? [[span(idle.name, "strong"), span("  nothing ever waited", "faint")]] : [];
  return textPage(stack(drawn, said), hints, head);
}

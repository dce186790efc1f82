import { OUTCOMES } from "../digest/outcome.ts";
import type { Report } from "../report.ts";
import { type Line, pad, span, widthOf } from "../text/line.ts";
import { whole } from "../text/quantities.ts";
import type { OpenReport } from "./book.ts";
import { draw, type Size, settle } from "./page.ts";
import { type State, TABS } from "./state.ts";

/** The tabs, the rule under them, and the hints at the foot. */
const CHROME_LINES = 3;

export function pageSizeOf({ width, height }: Size): Size {
  return { width, height: Math.max(1, height - CHROME_LINES) };
}

function ends(left: Line, right: Line, width: number): Line {
  const room = width - widthOf(right);
  return room < width / 2 ? pad(left, width) : [...pad(left, room), ...right];
}

/** The whole screen. */
export function frameOf(report: Report, book: OpenReport, state: State, size: Size): Line[] {
  const inner = pageSizeOf(size);
  const page = book.pageOf(state, inner);
  const place = settle(page, state.places[state.sheet ? "sheet" : state.tab], inner.height);
  const { lines, more } = draw(page, place, inner);
  const tabs = TABS.map((tab, index) => {
    if (tab === state.tab) return span(`[${index + 1} ${tab}]`, "selected");
    return span(size.width < 76 ? ` ${index + 1} ` : ` ${index + 1} ${tab} `, "faint");
  });
  const { mark, tone } = OUTCOMES[report.verdict];
  const verdict = span(
    size.width < 90 && report.verdict === "inconclusive" ? mark : `${mark} ${report.verdict.toUpperCase()}`,
    tone,
  );
  const position = page.cursor && page.count > 0 ? `${whole(place.cursor + 1)}/${whole(page.count)}` : "";
  const hints = state.typing ? page.hints : [page.hints, "? help  q quit"].filter(Boolean).join("  ");
  return [
    ends(tabs, [verdict], size.width),
    [span("─".repeat(size.width), "faint")],
    ...lines,
    ends([span(` ${hints}`, "faint")], [span(` ${more ? "↓ more " : ""}${position}`, "faint")], size.width),
  ].slice(0, size.height);
}

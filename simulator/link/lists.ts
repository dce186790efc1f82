import type { Deal, HistoryQuery, Order, Position } from "../../engine/ports/index.ts";
import type { ListDistortion, Page, Rows } from "../broker/contract.ts";
import { seconds } from "../faults/decisions.ts";
import type { ListFaults } from "../faults/plan.ts";
import type { View } from "../world.ts";
import type { FaultTargets } from "./fault-targets.ts";

/** A position's price and profit move all the time, and showing old ones misleads nobody about an order. */
const TELLING_FIELDS = ["ticket", "state", "volume", "remaining", "price", "sl", "tp", "positionId"];

export function showSame(a: readonly (Order | Deal | Position)[], b: readonly (Order | Deal | Position)[]): boolean {
  return (
    a.length === b.length &&
    a.every((row, index) => {
      const other = b[index] ?? row;
      return row === other || TELLING_FIELDS.every((name) => Reflect.get(row, name) === Reflect.get(other, name));
    })
  );
}

/** Serves one page of a list. Its faults apply one after another, and each fires only if it changes the page. */
export function serveList<Name extends View>(
  { broker, twin }: FaultTargets,
  read: { readonly request: number; readonly view: Name; readonly query: HistoryQuery },
  { lag, empty, cap }: ListFaults,
): Page<Rows[Name]> {
  const { request, view, query } = read;
  let distortion: ListDistortion = {};
  let page = broker.list(view, query, distortion);
  if (lag) {
    distortion = { lagMs: lag.ms };
    const stale = broker.list(view, query, distortion);
    if (!showSame(page.rows, stale.rows)) lag.by.fire(`${view} as of ${seconds(lag.ms)} before`, request);
    page = stale;
  }
  if (empty && page.rows.length > 0) {
    empty.fire(`${view} came back empty`, request);
    page = broker.list(view, query, { ...distortion, empty: true });
  }
  if (cap && page.rows.length > cap.size) {
    cap.by.fire(`${view} cut from ${page.rows.length} rows to ${cap.size}`, request);
    page = broker.list(view, query, { ...distortion, pageSize: cap.size });
  }
  return twin ? broker.list(view, query, { truthful: true }) : page;
}

/** A snapshot or a terminal has no offset to page by, so it holds every row and no cap applies. */
export function serveWholeList<Name extends View>(
  targets: FaultTargets,
  { query = {}, ...read }: { readonly request: number; readonly view: Name; readonly query?: HistoryQuery },
  { lag, empty }: ListFaults,
): Page<Rows[Name]> {
  const first = serveList(targets, { ...read, query }, { lag, empty });
  const rows = [...first.rows];
  while (rows.length < first.shown.total) {
    rows.push(...serveList(targets, { ...read, query: { ...query, offset: rows.length } }, { lag }).rows);
  }
  return { rows, shown: { ...first.shown, tickets: rows.map(({ ticket }) => ticket) } };
}

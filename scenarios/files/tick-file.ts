import { CsvError, type Options, parse } from "csv-parse/sync";
import type { Tick } from "../../simulator/world.ts";
import { InputError } from "../input-error.ts";
import { LIMITS } from "../limits.ts";
import { readInstant } from "../schema/calendar.ts";
import { Refusal, readNumber } from "../schema/scalars.ts";
import { compact } from "../schema/shapes.ts";
import { quote } from "./near-miss.ts";
import { readBytes, shownPath } from "./read-bytes.ts";

const CSV: Options = {
  bom: true,
  record_delimiter: ["\r\n", "\n", "\r"],
  comment: "#",
  comment_no_infix: true,
  relax_column_count: true,
  relax_quotes: true,
  skip_records_with_empty_values: true,
};
const MAX_TITLE_ROWS = 20;
const MAX_MISTAKES = 10;
const HEADER_ADVICE = "In MT5, open Symbols, then Ticks, and choose Export Ticks.";

type Columns = Readonly<Record<"date" | "time" | "bid" | "ask", number>>;

function columnsOf(row: readonly string[]): Columns | undefined {
  const names = row.map((name) => name.replace(/[<>]/g, "").trim().toLowerCase());
  const [date = -1, time = -1, bid = -1, ask = -1] = ["date", "time", "bid", "ask"].map((name) => names.indexOf(name));
  return bid >= 0 && Math.max(date, time) >= 0 ? { date, time, bid, ask } : undefined;
}

/** Turns the rows under the header into ticks. MT5 leaves a price empty when it has not changed. */
class TickRows {
  readonly ticks: Tick[] = [];
  #columns?: Columns;
  #width = 0;
  #firstMs?: number;
  #lastMs = 0;
  readonly #prices: { bid?: number; ask?: number } = {};

  /** Returns what is wrong with the row, if anything. */
  add(row: readonly string[]): { column: number; message: string } | undefined {
    const columns = this.#columns;
    // Exports that were joined end to end repeat the header.
    if (!columns || (!/^\d/.test(row[0] ?? "") && columnsOf(row))) {
      this.#columns = columnsOf(row);
      this.#width = row.length;
      return undefined;
    }
    if (row.slice(this.#width).some(Boolean)) {
      return { column: this.#width, message: "This row has more values than the header. Use a point for decimals." };
    }
    const stamp = `${row[columns.date] ?? ""} ${row[columns.time] ?? ""}`.trim();
    const ms = readInstant(stamp);
    const column = columns.date < 0 ? columns.time : columns.date;
    if (ms === undefined || !stamp.includes(":")) {
      return { column, message: `${quote(stamp)} is not a date and time. Write one like 2025.01.15 10:00:00.250.` };
    }
    const isBackwards = ms < this.#lastMs;
    this.#lastMs = ms;
    if (isBackwards) return { column, message: "This tick is earlier than the one before. Sort them, oldest first." };
    for (const side of ["bid", "ask"] as const) {
      const price = row[columns[side]] ? readNumber(row[columns[side]], { min: 0 }) : 0;
      if (price instanceof Refusal) return { column: columns[side], message: price.message };
      if (price > 0) this.#prices[side] = price;
    }
    const { bid, ask } = this.#prices;
    if (bid === undefined) return undefined;
    this.#firstMs ??= ms;
    // The two sides can change in separate rows, and cross for that moment.
    this.ticks.push(compact({ atMs: ms - this.#firstMs, bid, ask: ask && Math.max(ask, bid) }));
    return undefined;
  }
}

/** The one that splits the header into its names. The other two may stand in values, as a decimal comma does. */
function delimiterOf(bytes: Buffer): string | undefined {
  return ["\t", ";", ","].find((delimiter) => {
    const rows: string[][] = parse(bytes, { ...CSV, delimiter, to: MAX_TITLE_ROWS });
    return rows.some(columnsOf);
  });
}

/** The ticks of a file exported from MT5, with the first at the start of the run. */
export function readTickFile(path: string): Tick[] {
  const file = shownPath(path);
  const bytes = readBytes(path, LIMITS.tickFileBytes);
  const rows = new TickRows();
  const mistakes: string[] = [];
  try {
    const delimiter = delimiterOf(bytes);
    if (!delimiter) throw new InputError(`${file}:1:1: No header names <DATE>, <TIME> and <BID>. ${HEADER_ADVICE}`);
    parse(bytes, {
      ...CSV,
      delimiter,
      on_record: (row: string[], { lines }) => {
        const mistake = rows.add(row.map((value) => value.trim()));
        if (mistake) mistakes.push(`${file}:${lines}:${mistake.column + 1}: ${mistake.message}`);
        if (mistakes.length >= MAX_MISTAKES) throw new InputError([...mistakes, "Reading stopped here."].join("\n"));
        return null;
      },
    });
  } catch (error) {
    if (!(error instanceof CsvError)) throw error;
    mistakes.push(`${file}:${error.lines}:1: This row cannot be read (${error.code}). Check its quotes.`);
  }
  if (mistakes.length > 0) throw new InputError(mistakes.join("\n"));
  if (rows.ticks.length === 0) throw new InputError(`${file}:1:1: There is no tick with a bid. ${HEADER_ADVICE}`);
  return rows.ticks;
}

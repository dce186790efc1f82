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
/** How a spreadsheet shows a time with a fraction, and so how it saves one. */
const MINUTES_AND_SECONDS = /(^|\s)\d+:\d+[.,]\d+$/;
const CUT_SHORT =
  "The file ends in the middle of this price, it seems. Delete the row, or if it is whole, press Enter after it.";
const LOST_HOURS =
  "has minutes and seconds but no hour, as a spreadsheet saves a time. Use the file as MT5 exported it.";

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
  #shortestPrice?: number;
  readonly #prices: { bid?: number; ask?: number } = {};

  /** Returns what is wrong with the row, if anything. */
  add(row: readonly string[], isUnended: boolean): { column: number; message: string } | undefined {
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
    const last = row.length - 1;
    const endsOnPrice = isUnended && row[last] && (last === columns.bid || last === columns.ask);
    // What is left of a price is still a number, and 1.02811 cut to 1 would crash the market.
    if (endsOnPrice && String(row[last]).length < (this.#shortestPrice ?? 0)) {
      return { column: last, message: CUT_SHORT };
    }
    const stamp = `${row[columns.date] ?? ""} ${row[columns.time] ?? ""}`.trim();
    const ms = readInstant(stamp);
    const column = columns.date < 0 ? columns.time : columns.date;
    if (MINUTES_AND_SECONDS.test(stamp))
      return { column: Math.max(columns.time, column), message: `${quote(stamp)} ${LOST_HOURS}` };
    if (ms === undefined || !stamp.includes(":")) {
      return { column, message: `${quote(stamp)} is not a date and time. Write one like 2025.01.15 10:00:00.250.` };
    }
    const isBackwards = ms < this.#lastMs;
    this.#lastMs = ms;
    if (isBackwards) return { column, message: "This tick is earlier than the one before. Sort them, oldest first." };
    for (const side of ["bid", "ask"] as const) {
      const price = row[columns[side]] ? readNumber(row[columns[side]], { min: 0 }) : 0;
      if (price instanceof Refusal) return { column: columns[side], message: price.message };
      if (price === 0) continue;
      this.#prices[side] = price;
      this.#shortestPrice = Math.min(this.#shortestPrice ?? Infinity, String(row[columns[side]]).length);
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
  if (bytes[0] === 0xfe && bytes[1] === 0xff) {
    throw new InputError(
      `${file}:1:1: This is big-endian UTF-16. Save the file as UTF-8, or use it as MT5 exported it.`,
    );
  }
  // The last byte of a line's end is 0 in UTF-16.
  const endsInMidLine = !/[\r\n]\0?$/.test(bytes.toString("latin1", bytes.length - 2));
  const rows = new TickRows();
  const mistakes: string[] = [];
  try {
    const delimiter = delimiterOf(bytes);
    if (!delimiter) throw new InputError(`${file}:1:1: No header names <DATE>, <TIME> and <BID>. ${HEADER_ADVICE}`);
    parse(bytes, {
      ...CSV,
      delimiter,
      on_record: (row: string[], { lines, bytes: read }) => {
        const mistake = rows.add(
          row.map((value) => value.trim()),
          endsInMidLine && read === bytes.length,
        );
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

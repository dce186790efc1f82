import type { Answer, Failure } from "../ports/index.ts";

/** What a list showed. Rows are evidence even when it was not read to its end. */
export interface Listing<Row> {
  readonly rows: readonly Row[];
  /** Only a list read to an empty page can show that something is absent. */
  readonly complete: boolean;
  readonly failure?: Failure;
}

/** Reads a list page by page. A short page does not end it: gateways cap pages at sizes of their own. */
export async function readPages<Row extends { readonly ticket: number }>(
  readPage: (offset: number) => Promise<Answer<readonly Row[]>>,
): Promise<Listing<Row>> {
  const rows: Row[] = [];
  const seen = new Set<number>();
  for (let offset = 0; ; ) {
    const answer = await readPage(offset);
    if (!answer.ok) return { rows, complete: false, failure: answer.failure };
    if (answer.value.length === 0) return { rows, complete: true };
    const before = rows.length;
    for (const row of answer.value) {
      if (!seen.has(row.ticket)) rows.push(row);
      seen.add(row.ticket);
    }
    // A gateway that ignores the offset serves its first page for ever.
    if (rows.length === before) return { rows, complete: false };
    offset += answer.value.length;
  }
}

/**
 * Whether the first of two passes over an active list skipped no row. A row is skipped when one before it
 * leaves between two pages, and then the second pass lacks the row that left.
 */
export function heldStill<Row extends { readonly ticket: number }>(first: Listing<Row>, second: Listing<Row>): boolean {
  return first.complete && second.complete && first.rows.every((row, at) => second.rows[at]?.ticket === row.ticket);
}

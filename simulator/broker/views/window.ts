/** The part of a list that one read asks for, and the moment whose truth it shows. */
export interface Window {
  /** Infinite for the truth itself, with nothing in transit. */
  readonly asOf: number;
  readonly offset: number;
  readonly limit: number;
}

export interface Excerpt<Row> {
  readonly rows: Row[];
  readonly total: number;
  /** Tickets that are truly in the list and were not shown. */
  readonly hidden: number[];
}

import type { Line, Sheet } from "./sheet.ts";

/** The values of `ENUM_APPLIED_PRICE`. */
export const PRICE = { close: 1, open: 2, high: 3, low: 4, median: 5, typical: 6, weighted: 7 } as const;

/** A standard indicator. */
export interface Formula {
  /** Its function, such as `iMA`. */
  readonly name: string;
  /** Its member of `ENUM_INDICATOR`, without `IND_`. */
  readonly type: string;
  /** Those after the symbol and timeframe, in MQL5. Each whose name ends in `period` must be at least 1. */
  readonly parameters: string;
  /** Gives its buffers. */
  readonly define: (sheet: Sheet, ...parameters: number[]) => readonly Line[];
}

export function formula(name: string, type: string, parameters: string, define: Formula["define"]): Formula {
  return { name, type, parameters, define };
}

/** What `last_error()` gives after a call that failed. */
import type { Failure } from "../../../engine/ports/index.ts";

export type LastError = readonly [code: number, text: string];

export const LAST_ERRORS = {
  failed: [-1, "Terminal: Call failed"],
  notFound: [-4, "Terminal: Not found"],
  receiveFailed: [-10002, "IPC recv failed"],
  initializeFailed: [-10003, "IPC initialize failed"],
  notConnected: [-10004, "No IPC connection"],
  timeout: [-10005, "IPC timeout"],
} as const satisfies Record<string, LastError>;

/** Why a read gives None. */
export function readError(failure: Failure): LastError {
  if (failure.kind === "timeout") return LAST_ERRORS.timeout;
  return failure.kind === "reset" || failure.kind === "garbled" ? LAST_ERRORS.receiveFailed : LAST_ERRORS.failed;
}

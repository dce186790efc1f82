/** The lines of JSON between this driver and `runtime/fillproof_runner`. The two sides take strict turns. */
import type { BlockedOutcome } from "../../../simulator/history.ts";
import type { Signal } from "../../../simulator/signal.ts";
import type { HarmlessAnswer } from "../surroundings/harmless-answers.ts";
import type { Call } from "./calls.ts";
import type { LastError } from "./last-errors.ts";

export const MARK = "@fillproof ";

export interface Moment {
  readonly nowMs: number;
  readonly wallMs: number;
}

/** Where a run takes place, in copies and never the user's own files, and what the bot meets there. */
export interface Folders {
  readonly bot: string;
  readonly ownFolder: string;
  readonly workingFolder: string;
  readonly importFolders: readonly string[];
  /** The folder of which `workingFolder` is a copy, and those of its entries that are not copied whole. */
  readonly projectFolder: string;
  readonly leftOut: readonly string[];
  readonly answers: readonly string[];
  readonly expectsWindows: boolean;
  readonly harmlessAnswers: readonly HarmlessAnswer[];
}

export interface Start extends Moment, Folders {
  readonly seed: string;
  readonly promises: { readonly settleWithinMs?: number };
  readonly allowPorts: readonly number[];
  readonly outputCharacters: number;
  readonly isService: boolean;
  /** The first run, in which a server tells its routes. */
  readonly isProbe: boolean;
  /** Another copy may run beside it, and hold a lock or change a file. */
  readonly hasCopies: boolean;
  readonly peers: readonly number[];
}

/** `delayMs` is how long the thread is held before it gets that. */
export type Outcome = ({ readonly value: unknown } | { readonly error: LastError }) & { readonly delayMs?: number };

/** `stop` is SIGTERM. It is answered only by a bot that has no handler, and so ends at once. */
export type Request = { readonly type: "signal"; readonly signal: Signal } | { readonly type: "positions" | "stop" };
/** A webhook's request. `bytes`, here and below, are in base64. */
type HttpRequest = { readonly type: "http"; readonly port: number; readonly signal: string; readonly bytes: string };
export type TurnEvent = (Request | HttpRequest | ({ readonly type: "answer" } & Outcome)) & { readonly id: number };

export interface News extends Moment {
  readonly events: readonly TurnEvent[];
  /** When the simulation next does anything. Until then Python may move time on by itself, and tell us afterwards. */
  readonly quietUntilMs: number;
  readonly dozeStepMs: number;
  /** The process ids of the other copies that are running. */
  readonly peers: readonly number[];
}

export type ToPython = { readonly start: Start } | News;

export interface PythonError {
  readonly message: string;
  readonly stack: string;
  readonly missingModule: string | null;
}

export type ServerOp =
  | { readonly op: "listening"; readonly port: number; readonly routes: readonly string[] }
  | { readonly op: "written"; readonly id: number; readonly bytes: string }
  | { readonly op: "closed"; readonly id: number };

export type Op =
  | ServerOp
  | ({ readonly op: "call"; readonly id: number } & Call)
  | { readonly op: "slept"; readonly untilMs: number }
  /** It is about to write to disk, and goes on at once unless a crash strikes. */
  | { readonly op: "step" }
  /** The file is a whole script, or has `on_signal` and is being imported, or has been. */
  | { readonly op: "script" }
  | { readonly op: "importing" }
  | { readonly op: "ready"; readonly supports: unknown; readonly hasPositions: boolean }
  | { readonly op: "return"; readonly id: number; readonly value: unknown }
  | { readonly op: "throw"; readonly id: number; readonly error: PythonError }
  | { readonly op: "claim"; readonly signal: string; readonly value: unknown }
  | { readonly op: "note"; readonly message: string }
  | { readonly op: "print"; readonly stream: "stdout" | "stderr"; readonly text: string }
  | { readonly op: "blocked"; readonly target: string; readonly outcome?: BlockedOutcome }
  | { readonly op: "unrepeatable"; readonly reason: string }
  /** An exception ended one of its threads, or with `fail` the whole bot. */
  | { readonly op: "exception"; readonly error: PythonError }
  | { readonly op: "fail"; readonly error: PythonError }
  | { readonly op: "exit"; readonly status: number };

/** What the bot did until all of its threads waited, and when the first and the last of them are to wake by themselves. */
export interface Turn {
  readonly ops: readonly Op[];
  readonly wakeAtMs: number | null;
  readonly lastWakeAtMs: number | null;
  /** How many times it moved time on by itself. */
  readonly sleeps: number;
  readonly imports: number;
  /** Of pandas. */
  readonly operations: number;
}

/** `exited` is a status, or minus a signal's number. */
export type FromPython = Turn | { readonly pid: number } | { readonly exited: number };

import type { Connection } from "../../simulator/contract.ts";
import type { BotEvent } from "../../simulator/history.ts";
import { readClaim, readError, readNote } from "./bot-answers.ts";
import type { CopyLock } from "./copy-lock.ts";
import { RUN_LIMITS } from "./limits.ts";
import type { Waits } from "./waits.ts";

/** What the lives of one run share. */
export interface RunShared {
  readonly signalIds: Set<string>;
  /** Signals of which the bot has said anything. */
  readonly claimed: Set<string>;
  readonly lock: CopyLock;
  outputCharacters: number;
}

/** What one life reports to. */
export interface RunRecorder {
  readonly number: number;
  readonly shared: RunShared;
  record(event: BotEvent): void;
  /** Ends the run. */
  die(reason: string): void;
  exit(status: number): void;
  /** True if the life could end so without the bot being gone for good, as in a deploy; it then has. */
  givesWay(reason: string, isDeliberate: boolean): boolean;
}

/**
 * One life of a bot, from a start to a crash or the end of the run. Code of a crashed bot can still be
 * on the stack or in a promise chain, so everything here does nothing once the life is over.
 */
export class Incarnation {
  constructor(
    /** From 1, over all copies. */
    readonly number: number,
    readonly connection: Connection,
    private readonly recorder: RunRecorder,
    readonly waits: Waits,
  ) {}

  get alive(): boolean {
    return this.connection.open;
  }

  /** Which copy of the bot it is a life of, from 1. */
  get copy(): number {
    return this.recorder.number;
  }

  lock(): Promise<void> {
    return this.recorder.shared.lock.take(this.connection);
  }

  record(event: BotEvent): void {
    if (this.alive) this.recorder.record(event);
  }

  claim(signal: string, value: unknown): void {
    const claim = readClaim(value);
    if (typeof claim === "string") this.die(`for ${signal}, ${claim}`);
    else if (!this.recorder.shared.signalIds.has(signal))
      this.die(`it made a claim for ${signal}, which is not a signal it got`);
    else this.record({ type: "claim", signal, claim });
  }

  note(event: unknown): void {
    this.record({ type: "note", note: readNote(event) });
  }

  print(stream: "stdout" | "stderr", text: string): void {
    const room = RUN_LIMITS.outputCharacters - this.recorder.shared.outputCharacters;
    if (room <= 0 || !this.alive) return;
    this.recorder.shared.outputCharacters += Math.max(text.length, 1);
    this.record({ type: "output", stream, text: text.slice(0, room) });
    if (text.length >= room) this.note(`Output past ${RUN_LIMITS.outputCharacters} characters is left out`);
  }

  /** An exception that nothing caught, which would have ended the bot's process. */
  fail(error: unknown): void {
    const described = readError(error);
    if (this.alive && this.recorder.givesWay(described.message, false)) return;
    this.record({ type: "exception", ...described });
    this.die(`uncaught exception: ${described.message}`);
  }

  /** A bot that decides for itself has run to its end. */
  exit(status: number): void {
    if (this.alive) this.recorder.exit(status);
  }

  /** A bot that takes signals has ended its own process, which is right only for a copy that another replaces. */
  quit(reason: string): void {
    if (this.alive && !this.recorder.givesWay(reason, true)) this.die(reason);
  }

  /** The bot is gone for good, which ends the run. */
  die(reason: string): void {
    if (this.alive) this.recorder.die(reason);
  }
}

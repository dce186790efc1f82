import type { Long } from "../values/long.ts";

export interface StoredFile {
  /** As it was first spelled. */
  readonly name: string;
  readonly bytes: Buffer;
  /** In the computer's seconds. */
  readonly modifiedAt: number;
}

export interface GlobalVariable {
  readonly value: number;
  readonly touchedAt: number;
  readonly isTemporary: boolean;
}

export type PropertyValue = Long | string;

export interface ChartObject {
  readonly type: number;
  readonly window: number;
  readonly properties: Map<number, PropertyValue>;
}

/** What a terminal keeps in memory, and writes to disk only when it closes or is asked to. */
class Cached<Value> {
  live = new Map<string, Value>();
  private saved = new Map<string, Value>();

  save(isWorthSaving: (value: Value) => boolean = () => true): void {
    this.saved = structuredClone(new Map([...this.live].filter(([, value]) => isWorthSaving(value))));
  }

  reload(): void {
    this.live = structuredClone(this.saved);
  }
}

/** What a terminal's programs leave behind them, for one run. It is all in memory: no real file is touched. */
export class Storage {
  /** By `fileKey`. A file that is open has its latest bytes here only once it is flushed or closed. */
  readonly files = new Map<string, StoredFile>();
  readonly folders = new Set<string>();
  readonly globals = new Cached<GlobalVariable>();
  readonly objects = new Cached<ChartObject>();
  /** Magic numbers too large for the broker's records, which hold stand-ins for them. */
  readonly largeMagics: bigint[] = [];

  flushGlobals(): void {
    this.globals.save((variable) => !variable.isTemporary);
  }

  /** The terminal is closing in good order. */
  shutDown(): void {
    this.flushGlobals();
    this.objects.save();
  }

  /** The terminal is starting, and knows only what had reached the disk. */
  startUp(): void {
    this.globals.reload();
    this.objects.reload();
  }
}

/** Windows takes either slash and any letter case. The common folder is apart from the terminal's own. */
export function fileKey(name: string, isCommon: boolean): string {
  const steps = name.split(/[\\/]+/).filter((step) => step !== "" && step !== ".");
  return [isCommon ? "common" : "local", ...steps].join("\\").toLowerCase();
}

import type { Journal } from "../ports/index.ts";

/** A journal that ends with the process. It is for tests and dry runs: real money needs a durable one. */
export class MemoryJournal implements Journal {
  private durable = new Map<string, string>();
  private unsynced: (readonly [key: string, json: string | undefined])[] = [];

  async load(): Promise<Map<string, unknown>> {
    const entries = this.applyTo(new Map(this.durable));
    return new Map(Array.from(entries, ([key, json]) => [key, JSON.parse(json)]));
  }

  put(key: string, value: unknown): void {
    this.unsynced.push([key, JSON.stringify(value)]);
  }

  remove(key: string): void {
    this.unsynced.push([key, undefined]);
  }

  async sync(): Promise<void> {
    this.applyTo(this.durable);
    this.unsynced = [];
  }

  /** The journal as another process sees it: the two share what is synced, and nothing else. */
  reopen(): MemoryJournal {
    const other = new MemoryJournal();
    other.durable = this.durable;
    return other;
  }

  /** Loses every write since the last `sync`, as a crash would. */
  crash(): void {
    this.unsynced = [];
  }

  private applyTo(entries: Map<string, string>): Map<string, string> {
    for (const [key, json] of this.unsynced) {
      if (json === undefined) entries.delete(key);
      else entries.set(key, json);
    }
    return entries;
  }
}

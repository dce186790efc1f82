import type { OpenFile } from "./open-file.ts";
import { fileKey, type Storage } from "./storage.ts";

export const MAX_OPEN_FILES = 64;

/** One program's file handles. */
export class OpenFiles {
  readonly handles = new Map<number, OpenFile>();
  /** For each `FileFindFirst`, the names that it has yet to give. */
  readonly searches: string[][] = [];

  constructor(private readonly storage: Storage) {}

  add(file: OpenFile): number {
    let handle = 1;
    while (this.handles.has(handle)) handle++;
    this.handles.set(handle, file);
    return handle;
  }

  flush(file: OpenFile, time: number): void {
    const key = fileKey(file.name, file.has("COMMON"));
    if (file.isChanged)
      this.storage.files.set(key, { name: file.name, bytes: Buffer.from(file.bytes), modifiedAt: time });
    file.isChanged = false;
  }

  /** A program that is unloaded in good order has its files closed for it. */
  closeAll(time: number): void {
    for (const file of this.handles.values()) this.flush(file, time);
    this.handles.clear();
  }
}

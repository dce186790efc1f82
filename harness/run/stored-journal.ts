import type { Journal } from "../../engine/ports/index.ts";
import type { Life } from "./life.ts";

/** The journal's disk: JSON text by key. It lasts for a run. */
export type Disk = Map<string, string>;

type Write = readonly [key: string, text: string | undefined];

function apply(writes: readonly Write[], disk: Disk): Disk {
  for (const [key, text] of writes) {
    if (text === undefined) disk.delete(key);
    else disk.set(key, text);
  }
  return disk;
}

/** The journal as one life sees it. Writes reach the disk only on `sync`, on either side of which it may crash. */
export function storedJournal(disk: Disk, life: Life): Journal {
  const unsynced: Write[] = [];
  return {
    async load() {
      const entries = new Map<string, unknown>();
      for (const [key, text] of apply(unsynced, new Map(disk))) entries.set(key, JSON.parse(text));
      return entries;
    },
    put(key, value) {
      unsynced.push([key, JSON.stringify(value)]);
    },
    remove(key) {
      unsynced.push([key, undefined]);
    },
    sync() {
      if (life.alive) life.connection.step("before-sync");
      if (life.alive) {
        apply(unsynced, disk);
        unsynced.length = 0;
        life.connection.step("after-sync");
      }
      return life.alive ? Promise.resolve() : new Promise(() => {});
    },
  };
}

import type { MemoryJournal } from "../../engine/adapters/memory-journal.ts";
import type { Journal } from "../../engine/ports/index.ts";
import type { Incarnation } from "./incarnation.ts";

/** The run's journal as one life sees it. Writes last only from a `sync`, on either side of which it may crash. */
export function storedJournal(disk: MemoryJournal, incarnation: Incarnation): Journal {
  disk.crash();
  return {
    load: () => disk.load(),
    put(key, value) {
      if (incarnation.alive) disk.put(key, value);
    },
    remove(key) {
      if (incarnation.alive) disk.remove(key);
    },
    sync() {
      if (incarnation.alive) incarnation.connection.step("before-sync");
      const synced = incarnation.alive && disk.sync();
      if (incarnation.alive) incarnation.connection.step("after-sync");
      return incarnation.alive && synced ? synced : new Promise(() => {});
    },
  };
}

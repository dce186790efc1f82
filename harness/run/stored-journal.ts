import type { MemoryJournal } from "../../engine/adapters/memory-journal.ts";
import type { Journal } from "../../engine/ports/index.ts";
import type { Life } from "./life.ts";

/** The run's journal as one life sees it. Writes last only from a `sync`, on either side of which it may crash. */
export function storedJournal(disk: MemoryJournal, life: Life): Journal {
  disk.crash();
  return {
    load: () => disk.load(),
    put(key, value) {
      if (life.alive) disk.put(key, value);
    },
    remove(key) {
      if (life.alive) disk.remove(key);
    },
    sync() {
      if (life.alive) life.connection.step("before-sync");
      const synced = life.alive && disk.sync();
      if (life.alive) life.connection.step("after-sync");
      return life.alive && synced ? synced : new Promise(() => {});
    },
  };
}

import type { MemoryJournal } from "../../engine/adapters/memory-journal.ts";
import type { Journal } from "../../engine/ports/index.ts";
import type { Incarnation } from "./incarnation.ts";

/**
 * The run's journal as one life sees it. Writes last only from a `sync`, on either side of which it may crash. Unless
 * `isReadBack`, nobody will load what is put, so it is not turned into JSON.
 */
export function storedJournal(shared: MemoryJournal, incarnation: Incarnation, isReadBack: boolean): Journal {
  if (!isReadBack && incarnation.number > 1) throw new Error("A second life began, and the first kept no journal.");
  const disk = shared.reopen();
  return {
    load: () => disk.load(),
    put(key, value) {
      if (isReadBack && incarnation.alive) disk.put(key, value);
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

/** What the `Journal` port promises, held against every journal. */
import { join } from "node:path";
import fc from "fast-check";
import { describe, expect, onTestFinished, test } from "vitest";
import { storedJournal } from "../../harness/run/stored-journal.ts";
import { project } from "../../harness/testing/cli.ts";
import { MemoryJournal } from "./memory-journal.ts";
import { SqliteJournal } from "./sqlite-journal.ts";

/** Each makes an empty store, and gives a function that crashes its journal, if it has one, and opens the next. */
const STORES = {
  MemoryJournal() {
    const journal = new MemoryJournal();
    return () => {
      journal.crash();
      return journal;
    };
  },
  SqliteJournal() {
    const file = join(project().dir, "journal.db");
    let journal: SqliteJournal | undefined;
    onTestFinished(() => journal?.close());
    return async () => {
      journal?.close();
      journal = await SqliteJournal.open(file);
      return journal;
    };
  },
  "ctx.journal"() {
    const disk = new MemoryJournal();
    return () => storedJournal(disk, { alive: true, connection: { step() {} } }, true);
  },
};

const entriesOf = async (journal) => [...(await journal.load())];

describe.each(Object.entries(STORES))("%s", (_, newStore) => {
  test("a write shows at once, and outlives a crash only if it was synced", async () => {
    const restart = newStore();
    const journal = await restart();
    journal.put("kept", 1);
    await journal.sync();
    journal.remove("kept");
    journal.put("lost", 2);
    expect(await entriesOf(journal)).toEqual([["lost", 2]]);
    expect(await entriesOf(await restart())).toEqual([["kept", 1]]);
  });

  test("a value is stored as it was when put, and what is loaded is a copy", async () => {
    const journal = await newStore()();
    const value = { attempts: [1] };
    journal.put("a", value);
    value.attempts.push(2);
    await journal.sync();
    (await journal.load()).get("a").attempts.push(3);
    expect(await entriesOf(journal)).toEqual([["a", { attempts: [1] }]]);
  });

  test("any text comes back as it went in", async () => {
    const restart = newStore();
    const journal = await restart();
    const texts = ["", "a", "A", "a ", "a\0b", "\ud800", "\ud801", "1", "01", "__proto__", "'; --", "买入 📈"];
    for (const text of texts) journal.put(text, [text, null, 0.1]);
    await journal.sync();
    expect(await entriesOf(await restart())).toEqual(texts.map((text) => [text, [text, null, 0.1]]));
  });

  test("a key keeps its place when it is put again, and loses it when it is removed", async () => {
    const journal = await newStore()();
    for (const key of ["c", "b", "a"]) journal.put(key, 0);
    await journal.sync();
    journal.remove("c");
    for (const key of ["c", "b"]) journal.put(key, 1);
    await journal.sync();
    expect([...(await journal.load()).keys()]).toEqual(["b", "a", "c"]);
  });

  test("any run of writes, syncs and crashes leaves what it would leave in a Map", async () => {
    const step = fc.tuple(fc.constantFrom("put", "put", "remove", "sync", "crash"), fc.constantFrom("a", "b", "c"));
    const property = fc.asyncProperty(fc.array(step, { minLength: 10, maxLength: 25 }), async (steps) => {
      const restart = newStore();
      let journal = await restart();
      let [seen, durable] = [new Map(), new Map()];
      for (const [index, [action, key]] of steps.entries()) {
        if (action === "crash") journal = await restart();
        else await journal[action](key, index);
        if (action === "put") seen.set(key, index);
        else if (action === "remove") seen.delete(key);
        else if (action === "sync") durable = new Map(seen);
        else seen = new Map(durable);
        expect(await entriesOf(journal)).toEqual([...seen]);
      }
    });
    await fc.assert(property, { seed: 1, numRuns: 20 });
  });
});

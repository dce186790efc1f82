import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import Database from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { project } from "../../harness/testing/cli.ts";
import { packagePath } from "../../scenarios/package-path.ts";
import { JournalError, SqliteJournal } from "./sqlite-journal.ts";

const newFile = (text?) => join(project(text && { "journal.db": text }).dir, "journal.db");

async function open(file) {
  const journal = await SqliteJournal.open(file);
  onTestFinished(() => journal.close());
  return journal;
}

/** Another process opens the journal, and gives its first words: those that `code` prints, or why it could not. */
async function elsewhere(file, code) {
  const source = `
    import { SqliteJournal } from "${pathToFileURL(packagePath("dist/engine/index.js"))}";
    const journal = await SqliteJournal.open(process.argv[1]).catch((error) => console.log(error.message));
    if (journal) { ${code} }`;
  const child = spawn(process.execPath, ["--input-type=module", "-e", source, file]);
  const closed = once(child, "close");
  const kill = async () => {
    child.kill("SIGKILL");
    await closed;
  };
  onTestFinished(kill);
  return { kill, said: String(await once(child.stdout, "data")) };
}

test("a second holder is refused, in this process or another, until the first closes", async () => {
  const file = newFile();
  const first = await open(file);
  await expect(open(file)).rejects.toThrow("is in use");
  expect((await elsewhere(file, "console.log('open')")).said).toContain("is in use");
  first.close();
  expect((await elsewhere(file, "console.log('open')")).said).toBe("open\n");
});

test("a holder killed amid its syncs frees the file, with each sync whole or absent", async () => {
  const file = newFile();
  const { kill } = await elsewhere(
    file,
    `for (let round = 1; ; round++) {
      for (let key = 0; key < 200; key++) journal.put(String(key), round);
      await journal.sync();
      if (round === 3) console.log("synced");
    }`,
  );
  await expect(open(file)).rejects.toThrow("is in use");
  await kill();
  const rounds = [...(await (await open(file)).load()).values()];
  expect(rounds).toEqual(Array(200).fill(rounds[0]));
  expect(rounds[0]).toBeGreaterThanOrEqual(3);
});

function withSql(file, sql) {
  const database = new Database(file);
  database.exec(sql);
  database.close();
  return file;
}

async function fromTheFuture() {
  const file = newFile();
  (await open(file)).close();
  return withSql(file, "PRAGMA user_version = 2");
}

test.each([
  ["a text file", () => newFile("my notes\n".repeat(100)), "not a fillproof journal"],
  ["another program's database", () => withSql(newFile(), "CREATE TABLE trades (id)"), "not a fillproof journal"],
  ["a journal of a later schema", fromTheFuture, "schema version 2"],
])("%s is refused and left as it was", async (_, make, message) => {
  const file = await make();
  const before = readFileSync(file);
  await expect(open(file)).rejects.toThrow(message);
  expect(readFileSync(file).equals(before)).toBe(true);
});

test("a missing folder is named, and a closed journal does not pretend to sync", async () => {
  await expect(open(join(newFile(), "x.db"))).rejects.toThrow("its folder exists");
  const journal = await open(newFile());
  journal.close();
  journal.put("a", 1);
  await expect(journal.sync()).rejects.toThrow(JournalError);
});

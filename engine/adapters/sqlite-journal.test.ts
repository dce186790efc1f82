import { spawn } from "node:child_process";
import { once } from "node:events";
import { cpSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import Database from "libsql";
import { expect, onTestFinished, test } from "vitest";
import { project } from "../../harness/testing/cli.ts";
import { packagePath } from "../../scenarios/package-path.ts";
import { JournalError } from "../journal-error.ts";
import { SqliteJournal } from "./sqlite-journal.ts";

const newFile = (text?) => join(project(text && { "journal.db": text }).dir, "journal.db");

async function open(file, options?) {
  const journal = await SqliteJournal.open(file, options);
  onTestFinished(() => journal.close());
  return journal;
}

/** Another process opens the journal, and gives its first words: those that `code` prints, or why it could not. */
async function elsewhere(file, code, limit?) {
  const source = `
    import { SqliteJournal } from "${pathToFileURL(packagePath("dist/engine/index.js"))}";
    const journal = await SqliteJournal.open(process.argv[1]).catch((error) => console.log(error.message));
    if (journal) { ${code} }`;
  const node = [process.execPath, "--input-type=module", "-e", source, file];
  const [command, ...args] = limit ? ["sh", "-c", `${limit}; exec "$@"`, "sh", ...node] : node;
  const child = spawn(command, args);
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
  return withSql(file, "PRAGMA user_version = 3");
}

test.each([
  ["a text file", () => newFile("my notes\n".repeat(100)), "not a fillproof journal"],
  ["another program's database", () => withSql(newFile(), "CREATE TABLE trades (id)"), "not a fillproof journal"],
  ["a journal of a later schema", fromTheFuture, "schema version 3"],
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

test("the lock outlasts a copy of the whole folder by its own process", async () => {
  const file = newFile();
  await open(file);
  cpSync(dirname(file), project().dir, { recursive: true });
  expect((await elsewhere(file, "console.log('open')")).said).toContain("is in use");
});

test("a new process can wait for the old one", async () => {
  const file = newFile();
  const { kill } = await elsewhere(
    file,
    `journal.put("a", 1); await journal.sync(); console.log("held"); setInterval(() => {}, 1000)`,
  );
  await expect(SqliteJournal.open(file, { waitMs: 60 })).rejects.toThrow("in use, after a wait of 60 ms");
  const waiting = open(file, { waitMs: 60_000 });
  await kill();
  expect([...(await (await waiting).load())]).toEqual([["a", 1]]);
});

test.skipIf(process.platform === "win32")(
  "on a full disk a sync fails, the lock holds and nothing synced is lost",
  async () => {
    const file = newFile();
    const code = `journal.put("a", 1);
    await journal.sync();
    journal.put("b", "x".repeat(2_000_000));
    await journal.sync().catch((error) => console.log(error.message));
    setInterval(() => {}, 1000)`;
    const { said, kill } = await elsewhere(file, code, "ulimit -f 400");
    expect(said).toContain("cannot be written");
    await expect(open(file)).rejects.toThrow("is in use");
    await kill();
    expect([...(await (await open(file)).load())]).toEqual([["a", 1]]);
  },
);

async function filled(file, count = 60) {
  const journal = await open(file);
  for (let key = 0; key < count; key++) {
    journal.put(`key ${key}`, { text: `value ${key}`.repeat(20) });
    if (key % 10 === 9) await journal.sync();
  }
  return journal;
}

test("a backup is a journal with all that was synced, and never replaces a file", async () => {
  const [file, copy] = [newFile(), newFile()];
  const journal = await filled(file);
  await journal.backup(copy);
  await expect(journal.backup(file)).rejects.toThrow("exists, and was left as it is");
  expect(await (await open(copy)).load()).toEqual(await journal.load());
});

test("a flipped bit anywhere gives a JournalError or changes nothing", async () => {
  const file = newFile();
  const journal = await filled(file);
  const entries = [...(await journal.load())];
  journal.close();
  const sound = readFileSync(file);
  const messages = [];
  for (let at = 0; at < sound.length; at += at < 110 ? 3 : 211) {
    const copy = `${file}.${at}`;
    writeFileSync(copy, Buffer.from(sound).fill(sound[at] ^ (1 << (at % 8)), at, at + 1));
    const opened = await open(copy).catch((error) => error);
    if (opened instanceof JournalError) messages.push(opened.message);
    else expect([...(await opened.load())]).toEqual(entries);
  }
  expect(messages.join()).toMatch(/is damaged: the entry "key \d+" fails its checksum/);
});

test.each([
  ["its log is missing", (file) => rmSync(`${file}-wal`)],
  ["its log is cut short", (file) => truncateSync(`${file}-wal`, 30_000)],
  ["it has been emptied", (file) => truncateSync(file)],
])("after a crash, a journal is refused if %s, until it is moved aside", async (_, harm) => {
  const [live, file] = [newFile(), newFile()];
  await filled(live);
  cpSync(dirname(live), dirname(file), { recursive: true });
  harm(file);
  await expect(open(file)).rejects.toThrow(/is damaged: it holds \d of the 6 syncs/);
  rmSync(file);
  expect((await (await open(file)).load()).size).toBe(0);
});

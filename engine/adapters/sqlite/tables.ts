/** The journal's tables, and the checks that they are as they were written. SQLite keeps no checksums of its own. */
import { crc32 } from "node:zlib";
import type Libsql from "libsql";
import { damaged, JournalError } from "../../journal-error.ts";

/** "FPRF". It marks the file as ours. */
const APPLICATION_ID = 0x46505246;
const SCHEMA_VERSION = 2;

/** Keys are JSON too, so that one with a NUL or half a surrogate pair comes back as it went in. */
const VERSION_1 = `
  CREATE TABLE entries (place INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, value TEXT NOT NULL) STRICT;
  PRAGMA application_id = ${APPLICATION_ID};`;

/** The seal's checksum is the exclusive or of every entry's, so it shows one that is missing or out of date. */
const VERSION_2 = `
  ALTER TABLE entries ADD COLUMN checksum INTEGER NOT NULL DEFAULT 0;
  CREATE TABLE seal (syncs INTEGER NOT NULL, checksum INTEGER NOT NULL) STRICT;
  INSERT INTO seal VALUES (0, 0);
  PRAGMA user_version = ${SCHEMA_VERSION};`;

export interface Seal {
  readonly syncs: number;
  readonly checksum: number;
}

export function checksumOf(key: string | Uint8Array, json: string | Uint8Array): number {
  return crc32(json, crc32(key)) | 0;
}

export function rowsOf<Row>(database: Libsql.Database, query: string): Row[] {
  return database.prepare(query).raw().all() as Row[];
}

function numberFrom(database: Libsql.Database, query: string): number | undefined {
  return rowsOf<[number]>(database, query)[0]?.[0];
}

export function isOurs(database: Libsql.Database): boolean {
  return numberFrom(database, "PRAGMA application_id") === APPLICATION_ID;
}

export function notOurs(path: string): JournalError {
  return new JournalError(
    `${path} is not a fillproof journal, or its header is damaged. It was left as it is: give the journal its own file.`,
  );
}

/** Makes, upgrades and checks the tables, within a transaction. Nothing is written to a file that is not ours or empty. */
export function prepareTables(database: Libsql.Database, path: string): Seal {
  const version = numberFrom(database, "PRAGMA user_version");
  const isEmpty = ["PRAGMA application_id", "PRAGMA user_version", "SELECT count(*) FROM sqlite_schema"].every(
    (query) => numberFrom(database, query) === 0,
  );
  if (isEmpty) database.exec(VERSION_1);
  else if (!isOurs(database)) throw notOurs(path);
  else if (version !== 1 && version !== SCHEMA_VERSION) {
    throw new JournalError(
      `The journal ${path} has schema version ${version}, and this fillproof reads ${SCHEMA_VERSION}. ` +
        "Upgrade fillproof. Do not delete the file: it may hold orders that are still open.",
    );
  }
  const [[flaw] = []] = rowsOf<[Uint8Array]>(
    database,
    "SELECT CAST(integrity_check AS BLOB) FROM pragma_integrity_check(1)",
  );
  if (textOf(flaw) !== "ok") throw damaged(`The journal ${path}`, textOf(flaw).replace(/^\*.*\n/, ""));
  if (version !== SCHEMA_VERSION) addChecksums(database);
  return verify(database, path);
}

function textOf(bytes: Uint8Array | undefined): string {
  return new TextDecoder().decode(bytes);
}

type Entry = [place: number, key: Uint8Array, json: Uint8Array, checksum: number];

/** As bytes: libsql aborts the process on text that is not UTF-8. */
function entriesOf(database: Libsql.Database): Entry[] {
  return rowsOf(database, "SELECT place, CAST(key AS BLOB), CAST(value AS BLOB), checksum FROM entries");
}

function addChecksums(database: Libsql.Database): void {
  database.exec(VERSION_2);
  const update = database.prepare("UPDATE entries SET checksum = ? WHERE place = ?");
  let total = 0;
  for (const [place, key, json] of entriesOf(database)) {
    total ^= checksumOf(key, json);
    update.run([checksumOf(key, json), place]);
  }
  database.exec(`UPDATE seal SET checksum = ${total}`);
}

function verify(database: Libsql.Database, path: string): Seal {
  let total = 0;
  for (const [, key, json, checksum] of entriesOf(database)) {
    if (checksumOf(key, json) !== checksum)
      throw damaged(`The journal ${path}`, `the entry ${textOf(key)} fails its checksum`);
    total ^= checksum;
  }
  const [[syncs = 0, checksum] = []] = rowsOf<[number, number]>(database, "SELECT syncs, checksum FROM seal");
  if (checksum !== total) throw damaged(`The journal ${path}`, "an entry is missing or out of date");
  return { syncs, checksum };
}

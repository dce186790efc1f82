import { resolve } from "node:path";
import type Libsql from "libsql";
import type { Journal } from "../ports/index.ts";

/** "FPRF". It marks the file as ours. */
const APPLICATION_ID = 0x46505246;
const SCHEMA_VERSION = 1;

/** Keys are JSON too, so that one with a NUL or half a surrogate pair comes back as it went in. */
const SCHEMA = `
  CREATE TABLE entries (place INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, value TEXT NOT NULL) STRICT;
  PRAGMA application_id = ${APPLICATION_ID};
  PRAGMA user_version = ${SCHEMA_VERSION};`;

/** A journal file that cannot be used. The message says why, and what to do. */
export class JournalError extends Error {
  override readonly name = "JournalError";
}

function notOurs(path: string): JournalError {
  return new JournalError(`${path} is not a fillproof journal, and was left as it is. Give the journal its own file.`);
}

function explain(error: unknown, path: string): JournalError {
  if (error instanceof JournalError) return error;
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === "SQLITE_NOTADB") return notOurs(path);
  return new JournalError(
    code?.startsWith("SQLITE_BUSY")
      ? `The journal ${path} is in use. Two engines on one journal would each send its orders: stop the other first.`
      : `The journal ${path} cannot be opened (${message}). Check that its folder exists and can be written to.`,
    { cause: error },
  );
}

function numberFrom(database: Libsql.Database, query: string): number | undefined {
  return (database.prepare(query).raw().all() as [number][])[0]?.[0];
}

/** Takes the lock and keeps it. Nothing is written to a file until it is known to be ours or empty. */
function takeOver(database: Libsql.Database, path: string): void {
  database.exec("PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; BEGIN EXCLUSIVE");
  const owner = numberFrom(database, "PRAGMA application_id");
  const version = numberFrom(database, "PRAGMA user_version");
  if (owner === 0 && version === 0 && numberFrom(database, "SELECT count(*) FROM sqlite_schema") === 0) {
    database.exec(SCHEMA);
  } else if (owner !== APPLICATION_ID) throw notOurs(path);
  else if (version !== SCHEMA_VERSION) {
    throw new JournalError(
      `The journal ${path} has schema version ${version}, and this fillproof reads ${SCHEMA_VERSION}. ` +
        "Upgrade fillproof. Do not delete the file: it may hold orders that are still open.",
    );
  }
  database.exec("COMMIT; PRAGMA journal_mode = WAL");
}

/** libsql keeps a connection, and so its lock, until every statement is garbage-collected. This lets go now. */
function release(database: Libsql.Database): void {
  try {
    if (database.inTransaction) database.exec("ROLLBACK");
    if (numberFrom(database, "PRAGMA application_id") === APPLICATION_ID) database.exec("PRAGMA journal_mode = DELETE");
    database.exec("PRAGMA locking_mode = NORMAL; SELECT count(*) FROM sqlite_schema");
  } finally {
    database.close();
  }
}

/** A journal in a SQLite file, which one process holds at a time. `sync` returns once the disk has the writes. */
export class SqliteJournal implements Journal {
  private unsynced: (readonly [key: string, json: string | undefined])[] = [];
  private readonly upsert: Libsql.Statement<unknown[]>;
  private readonly erase: Libsql.Statement<unknown[]>;
  private isClosed = false;

  /** Makes the file if there is none. Rejects with a `JournalError`. */
  static async open(file: string): Promise<SqliteJournal> {
    // An absolute path, or libsql would take "", ":memory:" or a URL for a database that is not on this disk.
    const path = resolve(file);
    const { default: Database } = await import("libsql");
    let database: Libsql.Database | undefined;
    try {
      database = new Database(path);
      takeOver(database, path);
      return new SqliteJournal(database, path);
    } catch (error) {
      try {
        if (database) release(database);
      } catch {
        // It fails for the reason that opening did, which is the one to report.
      }
      throw explain(error, path);
    }
  }

  private constructor(
    private readonly database: Libsql.Database,
    readonly path: string,
  ) {
    this.upsert = database.prepare(
      "INSERT INTO entries (key, value) VALUES (?, ?) ON CONFLICT (key) DO UPDATE SET value = excluded.value",
    );
    this.erase = database.prepare("DELETE FROM entries WHERE key = ?");
  }

  async load(): Promise<Map<string, unknown>> {
    this.checkOpen();
    const rows = this.database.prepare("SELECT key, value FROM entries ORDER BY place").raw().all();
    const entries = new Map<string, unknown>();
    for (const [key, json] of [...(rows as [string, string][]), ...this.unsynced]) {
      if (json === undefined) entries.delete(JSON.parse(key));
      else entries.set(JSON.parse(key), JSON.parse(json));
    }
    return entries;
  }

  put(key: string, value: unknown): void {
    this.unsynced.push([JSON.stringify(key), JSON.stringify(value)]);
  }

  remove(key: string): void {
    this.unsynced.push([JSON.stringify(key), undefined]);
  }

  /** If it fails, the writes are kept for the next one. */
  async sync(): Promise<void> {
    this.checkOpen();
    if (this.unsynced.length === 0) return;
    try {
      this.database.exec("BEGIN");
      for (const [key, json] of this.unsynced) {
        if (json === undefined) this.erase.run([key]);
        else this.upsert.run([key, json]);
      }
      this.database.exec("COMMIT");
    } catch (cause) {
      if (this.database.inTransaction) this.database.exec("ROLLBACK");
      throw new JournalError(`The journal ${this.path} cannot be written: ${(cause as Error).message}.`, { cause });
    }
    this.unsynced = [];
  }

  /** Frees the file for another engine. Writes since the last `sync` are lost: stop the engine first. */
  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    release(this.database);
  }

  private checkOpen(): void {
    if (this.isClosed) throw new JournalError(`The journal ${this.path} is closed. Stop the engine before closing it.`);
  }
}

import { closeSync, existsSync, fsyncSync, openSync, realpathSync, renameSync, rmSync } from "node:fs";
import { resolve } from "node:path";
import type Libsql from "libsql";
import { damaged, JournalError, JournalInUse } from "../journal-error.ts";
import { type Journal, sleep } from "../ports/index.ts";
import { LockFile } from "./sqlite/lock-file.ts";
import { checksumOf, isOurs, notOurs, prepareTables, rowsOf, type Seal } from "./sqlite/tables.ts";
import { systemClock } from "./system-clock.ts";

export interface SqliteJournalOptions {
  /** How long to wait for another process to close the journal or end, as during a deploy. The default is 0. */
  readonly waitMs?: number;
}

const LOCK_POLL_MS = 50;

/** What SQLite says of tables that it cannot make sense of. */
const DAMAGE_CODES = /^SQLITE_(CORRUPT|ERROR|CONSTRAINT|TOOBIG|IOERR_SHORT_READ)/;

function explain(error: unknown, path: string): JournalError {
  if (error instanceof JournalError) return error;
  const { code = "", message } = error as NodeJS.ErrnoException;
  if (code === "SQLITE_NOTADB") return notOurs(path);
  if (DAMAGE_CODES.test(code)) return damaged(`The journal ${path}`, message, error);
  const advice = "Check that its folder exists, can be written to and has room";
  return new JournalError(`The journal ${path} cannot be opened (${message}). ${advice}.`, { cause: error });
}

/** libsql keeps a connection, and so its lock, until every statement is garbage-collected. This lets go now. */
function disconnect(database: Libsql.Database): void {
  try {
    if (database.inTransaction) database.exec("ROLLBACK");
    if (isOurs(database)) database.exec("PRAGMA journal_mode = DELETE");
    database.exec("PRAGMA locking_mode = NORMAL; SELECT count(*) FROM sqlite_schema");
  } catch {
    // On a full disk the log cannot be folded into the file. It stays, and the next to open the journal reads it.
  } finally {
    database.close();
  }
}

/** A journal in a SQLite file, which one process holds at a time. `sync` returns once the disk has the writes. */
export class SqliteJournal implements Journal {
  private unsynced: (readonly [key: string, json: string | undefined])[] = [];
  private readonly statements: Record<"checksum" | "upsert" | "erase" | "seal", Libsql.Statement<unknown[]>>;
  private isClosed = false;

  /** Makes the file if there is none. Rejects with a `JournalError`. */
  static async open(file: string, { waitMs = 0 }: SqliteJournalOptions = {}): Promise<SqliteJournal> {
    if (!(waitMs >= 0)) throw new TypeError("waitMs must be a number of milliseconds, 0 or more.");
    // An absolute path, or libsql would take "", ":memory:" or a URL for a database that is not on this disk.
    const path = existsSync(file) ? realpathSync(file) : resolve(file);
    const untilMs = systemClock.monotonicMs() + waitMs;
    for (;;) {
      const journal = await SqliteJournal.openIfFree(path).catch((error: unknown) => {
        throw explain(error, path);
      });
      if (journal) return journal;
      if (systemClock.monotonicMs() >= untilMs) break;
      await sleep(systemClock, LOCK_POLL_MS);
    }
    throw new JournalInUse(
      `The journal ${path} is in use${waitMs > 0 ? `, after a wait of ${waitMs} ms` : ""}. ` +
        "Two engines on one journal would each send its orders: stop the other first, or give waitMs to wait for it.",
    );
  }

  private static async openIfFree(path: string): Promise<SqliteJournal | undefined> {
    const { default: Database } = await import("libsql");
    const lock = await LockFile.take(`${path}-lock`);
    if (!lock) return undefined;
    let database: Libsql.Database | undefined;
    try {
      // A journal that has been deleted or moved aside was meant to start again.
      if (!existsSync(path)) lock.noteSyncs(0);
      database = new Database(path);
      database.exec(
        "PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = FULL; PRAGMA fullfsync = ON; BEGIN EXCLUSIVE",
      );
      const seal = prepareTables(database, path);
      if (seal.syncs < lock.syncs()) {
        const loss = `it holds ${seal.syncs} of the ${lock.syncs()} syncs that ${path}-lock counts, so it or its -wal file was cut, altered or replaced`;
        throw damaged(`The journal ${path}`, loss);
      }
      database.exec("COMMIT; PRAGMA journal_mode = WAL");
      return new SqliteJournal(path, { database, lock }, seal);
    } catch (error) {
      if (database) disconnect(database);
      lock.release();
      if ((error as NodeJS.ErrnoException).code?.startsWith("SQLITE_BUSY")) return undefined;
      throw error;
    }
  }

  private constructor(
    readonly path: string,
    private readonly files: { readonly database: Libsql.Database; readonly lock: LockFile },
    private seal: Seal,
  ) {
    const { database } = files;
    this.statements = {
      checksum: database.prepare("SELECT checksum FROM entries WHERE key = ?").raw(),
      upsert: database.prepare(
        "INSERT INTO entries (key, value, checksum) VALUES (?, ?, ?) " +
          "ON CONFLICT (key) DO UPDATE SET value = excluded.value, checksum = excluded.checksum",
      ),
      erase: database.prepare("DELETE FROM entries WHERE key = ?"),
      seal: database.prepare("UPDATE seal SET syncs = ?, checksum = ?"),
    };
  }

  async load(): Promise<Map<string, unknown>> {
    this.checkOpen();
    const rows = rowsOf<[string, string]>(this.files.database, "SELECT key, value FROM entries ORDER BY place");
    const entries = new Map<string, unknown>();
    try {
      for (const [key, json] of [...rows, ...this.unsynced]) {
        if (json === undefined) entries.delete(JSON.parse(key));
        else entries.set(JSON.parse(key), JSON.parse(json));
      }
    } catch (cause) {
      throw damaged(`The journal ${this.path}`, `entry ${entries.size + 1} is not JSON`, cause);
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
    const { database, lock } = this.files;
    try {
      database.exec("BEGIN");
      const seal = this.writeUnsynced();
      database.exec("COMMIT");
      this.seal = seal;
    } catch (cause) {
      if (database.inTransaction) database.exec("ROLLBACK");
      throw new JournalError(`The journal ${this.path} cannot be written: ${(cause as Error).message}.`, { cause });
    }
    this.unsynced = [];
    lock.noteSyncs(this.seal.syncs);
  }

  /** Writes all that has been synced to a new file, which is a journal in its own right. The engine need not stop. */
  async backup(file: string): Promise<void> {
    this.checkOpen();
    const target = resolve(file);
    if (existsSync(target))
      throw new JournalError(`${target} exists, and was left as it is. Give each backup a new name.`);
    const partial = `${target}-partial`;
    try {
      rmSync(partial, { force: true });
      this.files.database.exec(`VACUUM INTO '${partial.replaceAll("'", "''")}'`);
      const fd = openSync(partial, "r+");
      try {
        fsyncSync(fd);
      } finally {
        closeSync(fd);
      }
      renameSync(partial, target);
    } catch (cause) {
      rmSync(partial, { force: true });
      throw new JournalError(`The backup ${target} cannot be written: ${(cause as Error).message}.`, { cause });
    }
  }

  /** Frees the file for another engine. Writes since the last `sync` are lost: stop the engine first. */
  close(): void {
    if (this.isClosed) return;
    this.isClosed = true;
    disconnect(this.files.database);
    this.files.lock.release();
  }

  private writeUnsynced(): Seal {
    const { statements } = this;
    const syncs = this.seal.syncs + 1;
    let { checksum } = this.seal;
    for (const [key, json] of this.unsynced) {
      const [replaced = 0] = (statements.checksum.get([key]) ?? []) as [number?];
      const added = json === undefined ? 0 : checksumOf(key, json);
      checksum ^= replaced ^ added;
      if (json === undefined) statements.erase.run([key]);
      else statements.upsert.run([key, json, added]);
    }
    statements.seal.run([syncs, checksum]);
    return { syncs, checksum };
  }

  private checkOpen(): void {
    if (this.isClosed) throw new JournalError(`The journal ${this.path} is closed. Stop the engine before closing it.`);
  }
}

/** SQLite opens its files in native code, past `node:fs`. So its addons are given the path of the run's own copy. */
import { fileURLToPath } from "node:url";
import { SqliteJournal, type SqliteJournalOptions } from "../../../../engine/adapters/sqlite-journal.ts";
import { JournalInUse } from "../../../../engine/journal-error.ts";
import type { Scope } from "../bot-process.ts";
import { anyScope, botScope, outsideBot } from "../scope.ts";
import { packageOf } from "../source/shared-packages.ts";
import { refusal } from "./fence.ts";
import type { Patcher } from "./patcher.ts";
import { setBotTimer } from "./timers.ts";

type Native = (...args: unknown[]) => unknown;

const JOURNAL_POLL_MS = 500;

const NAMES_A_FILE = /((?:^|;)\s*(?:ATTACH(?:\s+DATABASE)?|VACUUM(?:\s+\w+)?\s+INTO)\b\s*)(?:'([^']*)'|"([^"]*)")?/gi;

/** libsql keeps a connection that is closed, and so its lock, until every statement is garbage-collected. */
const LET_GO = "PRAGMA journal_mode = DELETE; PRAGMA locking_mode = NORMAL; SELECT count(*) FROM sqlite_schema";
/** The lives that have asked SQLite to keep its locks. */
const lockers = new WeakSet<object>();

function databasePath(scope: Scope, given: unknown): unknown {
  const name = given instanceof URL || Buffer.isBuffer(given) ? String(given) : given;
  if (typeof name !== "string" || /^$|^(file:)?:memory:|[?&]mode=memory/.test(name)) return given;
  if (/^(libsql|https?|wss?):/.test(name)) throw refusal(scope, "a remote database", "ECONNREFUSED");
  const [, uri, query = ""] = /^(file:[^?]*)(\?.*)?$/.exec(name) ?? [];
  const path = uri?.startsWith("file:/") ? fileURLToPath(uri) : uri ? decodeURI(uri.slice("file:".length)) : name;
  const copy = outsideBot(() => scope.bot.files.toOpenDatabase(path));
  return query ? `file:${encodeURI(copy)}${query}` : copy;
}

function statement(scope: Scope, sql: unknown): unknown {
  if (typeof sql !== "string") return sql;
  if (/locking_mode\W+exclusive/i.test(sql)) lockers.add(scope.bot);
  return sql.replace(NAMES_A_FILE, (_, lead: string, single?: string, double?: string) => {
    if ((single ?? double) === undefined) throw refusal(scope, "a database whose name is a parameter", "EACCES");
    return `${lead}'${String(databasePath(scope, single ?? double)).replaceAll("'", "''")}'`;
  });
}

function remote(scope: Scope): never {
  throw refusal(scope, "a remote database", "ECONNREFUSED");
}

/** Which argument of which function names a file: in libsql, better-sqlite3, sqlite3 and `node:sqlite`. */
type Rule = readonly [name: RegExp, index: number, redirect: (scope: Scope, arg: unknown) => unknown];
const OPEN: Rule = [/^(databaseOpen|Database|DatabaseSync)$/, 0, databasePath];
const FUNCTIONS: readonly Rule[] = [
  OPEN,
  [/^databaseOpenWith/, 0, remote],
  [/^database(Exec|Prepare)/, 0, statement],
  [/^Statement$/, 1, statement],
  [/^(Backup|backup)$/, 1, databasePath],
];
const METHODS: readonly Rule[] = [
  [/^(exec|prepare)$/, 0, statement],
  [/^backup$/, 2, databasePath],
];

/** A crashed process lets go of its locks, and its open transaction is rolled back. */
function closeWithLife(database: object, natives: object): void {
  const call = (method: string, libsqlFunction: string, ...args: unknown[]): void => {
    try {
      // sqlite3 tells a callback, and without one throws later.
      const done = "serialize" in database ? [() => {}] : [];
      Reflect.apply(Reflect.get(natives, libsqlFunction) ?? Reflect.get(database, method), database, [
        ...args,
        ...done,
      ]);
    } catch {
      // It was in no transaction, or closed already.
    }
  };
  const bot = anyScope()?.bot;
  bot?.onEnd(() => {
    call("exec", "databaseExecSync", "ROLLBACK");
    if (lockers.has(bot)) call("exec", "databaseExecSync", LET_GO);
    call("close", "databaseClose");
  });
}

function redirected(native: Native, rule: Rule, natives: object): Native {
  const [, index, redirect] = rule;
  const mend = (args: unknown[]): unknown[] => {
    const scope = anyScope();
    return scope && index < args.length ? args.with(index, redirect(scope, args[index])) : args;
  };
  const adopt = (made: object): object => {
    if (rule !== OPEN) return made;
    closeWithLife(made, natives);
    return override(made, METHODS, ["exec", "prepare", "backup"]);
  };
  return new Proxy(native, {
    apply: (target, self, args) => adopt(Reflect.apply(target, self, mend(args)) as object),
    construct: (target, args, kind) => adopt(Reflect.construct(target, mend(args), kind)),
  });
}

function override(natives: object, rules: readonly Rule[], names: readonly string[]): object {
  for (const name of names) {
    const rule = rules.find(([pattern]) => pattern.test(name));
    const native: unknown = rule && Reflect.get(natives, name);
    if (!rule || typeof native !== "function") continue;
    Reflect.defineProperty(natives, name, { value: redirected(native as Native, rule, natives), writable: true });
  }
  return natives;
}

/** What a life gets of a module that Node loaded. */
export function withCopiedDatabases(id: string, exports: unknown): unknown {
  if (id !== "node:sqlite" && !(id.endsWith(".node") && /sql/i.test(packageOf(id) ?? id))) return exports;
  const names = Object.getOwnPropertyNames(exports);
  return override(
    Object.fromEntries(names.map((name) => [name, Reflect.get(exports as object, name)])),
    FUNCTIONS,
    names,
  );
}

/** The engine is loaded once for all lives, and has Node load SQLite for it. */
export function patchJournal(patcher: Patcher): void {
  patcher.intercept(SqliteJournal, "open", botScope, async ({ scope, args: [file, options], real }) => {
    const { bot } = scope;
    const { waitMs = 0 } = (options ?? {}) as SqliteJournalOptions;
    const untilMs = bot.uptimeMs + waitMs;
    // The copy that holds the journal can end only as virtual time passes, so the wait for it is virtual too.
    for (;;) {
      try {
        return await bot.job(async () => {
          const opening = outsideBot(() =>
            real([bot.files.toOpenDatabase(String(file)), { waitMs: Math.min(0, waitMs) }]),
          );
          const journal = (await opening) as SqliteJournal;
          bot.onEnd(() => journal.close());
          return journal;
        });
      } catch (error) {
        if (!(error instanceof JournalInUse) || bot.uptimeMs >= untilMs) throw error;
      }
      await new Promise<void>((resolve) => setBotTimer(scope, resolve, JOURNAL_POLL_MS));
    }
  });
  patcher.intercept(SqliteJournal.prototype, "backup", botScope, ({ scope, args: [file], real }) =>
    outsideBot(() => real([scope.bot.files.toChange(String(file))])),
  );
}

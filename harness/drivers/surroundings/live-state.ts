/**
 * State left by live trading must not hide a flaw. A file that says "last retried in 2026" would hold a bot back for all
 * of a run that begins in 2025, so a run in which the bot keeps such a file takes place after any date that it can hold.
 */
import { readFileSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { sep } from "node:path";
import type { Cell } from "../../../scenarios/cell.ts";
import { shownPath } from "../../../scenarios/files/read-bytes.ts";
import type { Driver, FileRead, Run } from "../../run/driver.ts";

/** The calendar repeats after 28 years: each date has its weekday again, so the market keeps its hours. */
const LATER_YEARS = 28;
const LATER_MS = LATER_YEARS * 365.25 * 86_400_000;

const SETTINGS = /(\.env(\.\w+)?|\.(ini|cfg|conf|toml|set|pem|crt))$/i;
const DATABASE = /\.(db|sqlite3?)$/i;
/** A larger file is a model or a price history, unless it is a database or the bot rewrites it. */
const MOST_BYTES = 1_000_000;
/** Seconds since 1970 or any finer unit, the year first, and the year last. */
const INSTANT =
  /(?<![\d.])(\d{10})(?:\d{3}){0,3}(?!\d)|(?<![\d.])(20\d\d)[-./]?[01]\d[-./]?[0-3]\d|\d[-./ ,] ?(20\d\d)(?!\d)/g;

export function holdsLaterDate(text: string, startMs: number): boolean {
  for (const [, seconds, yearFirst, yearLast] of text.matchAll(INSTANT)) {
    const latestMs = seconds ? Number(seconds) * 1000 : Date.UTC(Number(yearFirst ?? yearLast) + 1, 0);
    if (latestMs > startMs && latestMs <= startMs + LATER_MS) return true;
  }
  return false;
}

function mayBeLiveState({ path, isRewritten, isTimed }: FileRead, startMs: number): boolean {
  const stats = statSync(path, { throwIfNoEntry: false });
  if (!stats?.isFile() || (SETTINGS.test(path) && !isRewritten)) return false;
  if (isTimed && stats.mtimeMs > startMs) return true;
  if (stats.size > MOST_BYTES) return isRewritten || DATABASE.test(path);
  const bytes = readFileSync(path);
  // There is no telling what a database or a pickle holds.
  return bytes.includes(0) || bytes[0] === 0x80 || holdsLaterDate(bytes.toString("latin1"), startMs);
}

function nameOf({ path }: FileRead): string {
  return shownPath(path).replace(homedir() + sep, `~${sep}`);
}

function withFilesNamed(run: Run, more = ""): Run {
  const names = (run.filesRead ?? []).filter(({ isRewritten }) => isRewritten).map(nameOf);
  if (names.length === 0) return run;
  const caveat = `the bot read and rewrote a copy of your ${names.sort().join(", ")}${more}`;
  return { ...run, caveats: [...(run.caveats ?? []), caveat] };
}

/** Which of the two runs is kept depends on the cell, the seed and the files alone, so results repeat. */
export function clearOfLiveState(driver: Driver): Driver {
  let wasLater = false;

  async function run(...[cell, ...rest]: Parameters<Driver["run"]>): Promise<Run> {
    const startMs = cell.world.startMs + LATER_MS;
    const laterCell: Cell = { ...cell, world: { ...cell.world, startMs } };
    const stateOf = ({ filesRead = [] }: Run): FileRead[] =>
      filesRead.filter((file) => mayBeLiveState(file, cell.world.startMs));
    // A dated file that neither run rewrites is a setting, such as the last day to trade, which a later run would spoil.
    const keepsState = (made: Run): boolean => stateOf(made).some(({ isRewritten }) => isRewritten);

    let later = wasLater ? await driver.run(laterCell, ...rest) : undefined;
    if (!later || !keepsState(later)) {
      const usual = await driver.run(cell, ...rest);
      if (stateOf(usual).length > 0) later ??= await driver.run(laterCell, ...rest);
      wasLater = later !== undefined && (keepsState(later) || keepsState(usual));
      if (!later || !wasLater) return withFilesNamed(usual);
      later = keepsState(later) ? later : { ...later, filesRead: usual.filesRead };
    }
    return withFilesNamed({ ...later, startMs }, `; the run was moved ${LATER_YEARS} years on, past any date in there`);
  }

  return { ...driver, run };
}

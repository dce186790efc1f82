import { readFileSync, statSync } from "node:fs";

function sizeOf(path: string): number | undefined {
  const stats = statSync(path, { throwIfNoEntry: false });
  return stats?.isFile() ? stats.size : undefined;
}

/** Whether a run changed or deleted its copy of a file. */
export function differs(original: string, copy: string): boolean {
  // SQLite may hold all of a run's changes in its log.
  if (sizeOf(original) !== sizeOf(copy) || (sizeOf(`${copy}-wal`) ?? 0) > (sizeOf(`${original}-wal`) ?? 0)) return true;
  return sizeOf(original) !== undefined && !readFileSync(original).equals(readFileSync(copy));
}

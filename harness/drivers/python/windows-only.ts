import { readFileSync, statSync } from "node:fs";
import { join } from "node:path";

const MOST_BYTES = 1_000_000;
const GUARDED_IMPORT =
  /^[ \t]*if .*(sys\.platform|platform\.system\(\)|os\.name).*\r?\n([ \t]*(try:|#).*\r?\n)*[ \t]+(import|from) MetaTrader5\b/m;

/** Whether the project imports MetaTrader5 only where it finds Windows, and so could never trade anywhere else. */
export function tradesOnlyOnWindows(root: string, files: readonly string[]): boolean {
  return files
    .filter((file) => file.endsWith(".py"))
    .map((file) => join(root, file))
    .some((path) => {
      const code = statSync(path).size <= MOST_BYTES ? readFileSync(path, "latin1") : "";
      return code.includes("MetaTrader5") && GUARDED_IMPORT.test(code.replace(/^[ \t]*\r?\n/gm, ""));
    });
}

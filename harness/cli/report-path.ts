import { statSync } from "node:fs";
import { join } from "node:path";

/** A report is named by its file, or by the output folder that holds it. */
export function reportPath(fileOrFolder: string): string {
  const isFolder = statSync(fileOrFolder, { throwIfNoEntry: false })?.isDirectory();
  return isFolder ? join(fileOrFolder, "report.json") : fileOrFolder;
}


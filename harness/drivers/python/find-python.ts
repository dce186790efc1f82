import { existsSync, statSync } from "node:fs";
import { basename, join, resolve } from "node:path";
import { InputError } from "../../../scenarios/input-error.ts";

const IN_AN_ENVIRONMENT = ["bin/python", "bin/python3", "Scripts/python.exe", "python.exe"];

/** The command for `--python`: an interpreter's name or path, or the folder of a virtual or conda environment. */
export function findPython(choice: string | undefined): string {
  if (choice === undefined) return process.platform === "win32" ? "python" : "python3";
  if (!statSync(choice, { throwIfNoEntry: false })?.isDirectory()) {
    return basename(choice) === choice ? choice : resolve(choice);
  }
  const found = IN_AN_ENVIRONMENT.map((path) => resolve(choice, path)).find((path) => existsSync(path));
  if (found) return found;
  throw new InputError(
    `${choice} is not a Python environment: it has no ${join("bin", "python")} or ${join("Scripts", "python.exe")}. ` +
      "Give --python an interpreter or the folder of a virtual environment.",
  );
}

import { execFileSync } from "node:child_process";
import { mkdtempSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { packagePath } from "../scenarios/package-path.ts";

/** The release against which speed goals are stated. */
export const RELEASED = "47ce57a";

/** Builds that release from this clone's history, and gives its folder for as long as `use` runs. */
export async function withReleased<Result>(use: (folder: string) => Result | Promise<Result>): Promise<Result> {
  const folder = mkdtempSync(join(tmpdir(), "fillproof-released-"));
  try {
    const archive = execFileSync("git", ["archive", RELEASED], { cwd: packagePath(), maxBuffer: 2 ** 28 });
    execFileSync("tar", ["-x", "-C", folder], { input: archive });
    symlinkSync(packagePath("node_modules"), join(folder, "node_modules"), "junction");
    execFileSync("npm", ["run", "--silent", "build"], { cwd: folder });
    return await use(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

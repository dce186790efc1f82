import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { VOCABULARY } from "../../harness/judge/vocabulary.ts";
import { InputError } from "../input-error.ts";
import { loadCells } from "../load.ts";

export const OPTIONS = { vocabulary: VOCABULARY };

export const BUY = "{ action: buy, symbol: EURUSD, volume: 1 }";

/** A folder with these files that lasts for the test. */
export function folderWith(files: Record<string, string | Buffer>): string {
  const folder = mkdtempSync(join(tmpdir(), "fillproof-scenarios-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

/** The cells of a file `a.yaml`, less where they came from. */
export async function load(text: string | Buffer, others: Record<string, string | Buffer> = {}) {
  const cells = await loadCells([join(folderWith({ "a.yaml": text, ...others }), "a.yaml")], OPTIONS);
  return cells.map(({ source: _, ...cell }) => cell);
}

/** The lines of the `InputError` that `loading` rejects with, less the temporary folder. */
export async function mistakesOf(loading: Promise<unknown>): Promise<string[]> {
  const error = await loading.then(
    () => new Error("It loaded without a mistake."),
    (reason) => reason,
  );
  if (!(error instanceof InputError)) throw error;
  return error.message.replace(/[^\s"]*fillproof-scenarios-\w+[/\\]/g, "").split("\n");
}

/** Writes and reads the files of a report. */
import { mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { readFile, stat } from "node:fs/promises";
import { join } from "node:path";
import { getSystemErrorMap } from "node:util";
import { formatHtml } from "./html/page.ts";
import { formatJUnit } from "./junit.ts";
import { formatMarkdown } from "./markdown.ts";
import { REPORT_VERSION, type Report } from "./report.ts";
import { formatJson, slim } from "./stored.ts";
import { plain } from "./text/plain.ts";

/** A report could not be written or read. The message says why and what to do, and needs no stack. */
export class ReportFileError extends Error {
  override readonly name = "ReportFileError";

  constructor(message: string, options?: ErrorOptions) {
    super(plain(message), options);
  }
}

const AGAIN = "Run fillproof again to write a new one.";

function why(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

/**
 * Writes `report.json`, `junit.xml`, `summary.md` and `report.html`. All four are on the disk before
 * any replaces its predecessor, so a full disk cannot leave a green `junit.xml` beside a red report.
 */
export async function writeReport(report: Report, dir: string): Promise<void> {
  const stored = slim(report);
  const files = Object.entries({
    "report.html": formatHtml(stored),
    "summary.md": formatMarkdown(stored),
    "junit.xml": formatJUnit(stored),
    "report.json": formatJson(stored),
  });
  // Synchronous, so that a handler of Ctrl-C cannot end the process between two renames.
  let staging: string | undefined;
  try {
    mkdirSync(dir, { recursive: true });
    staging = mkdtempSync(join(dir, ".writing-"));
    for (const [name, text] of files) writeFileSync(join(staging, name), text, { flush: true });
    for (const [name] of files) renameSync(join(staging, name), join(dir, name));
  } catch (cause) {
    const advice = "Any earlier report.json there is unchanged. Mend that, or choose another folder with --out.";
    throw new ReportFileError(`Cannot write the report to ${dir}: ${why(cause)}. ${advice}`, { cause });
  } finally {
    if (staging) rmSync(staging, { recursive: true, force: true });
  }
}

/** `path` is a `report.json`, or the folder that holds one. */
export async function readReport(path: string): Promise<Report> {
  let file = path;
  let text: string;
  try {
    if ((await stat(path)).isDirectory()) file = join(path, "report.json");
    text = new TextDecoder().decode(await readFile(file));
  } catch (cause) {
    throw new ReportFileError(`Cannot read the report ${file}: ${why(cause)}. fillproof run writes one.`, { cause });
  }
  const value = parse(text, file);
  const version = typeof value === "object" && value !== null && "version" in value ? value.version : undefined;
  if (typeof version !== "number") {
    throw new ReportFileError(`${file} is not a fillproof report: it has no version number. Name a report.json.`);
  }
  if (version > REPORT_VERSION) {
    throw new ReportFileError(
      `${file} was written by a newer fillproof: it is version ${version}, and this one reads version ${REPORT_VERSION}. Upgrade fillproof to open it.`,
    );
  }
  // Loaded here, since zod would slow the start of every command that only writes.
  const { flawOf } = await import("./schema/report.ts");
  const flaw = flawOf(value);
  if (flaw) throw new ReportFileError(`${file} is damaged: ${flaw}. ${AGAIN}`);
  return value as Report;
}

function parse(text: string, file: string): unknown {
  try {
    return JSON.parse(text);
  } catch (cause) {
    const flaw = text.trim() === "" ? "it is empty" : `it is not whole JSON (${why(cause)})`;
    throw new ReportFileError(`${file} is damaged, or is not a report.json: ${flaw}. ${AGAIN}`, { cause });
  }
}

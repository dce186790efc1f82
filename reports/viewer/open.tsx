import type { Report } from "../report.ts";
import { span } from "../text/line.ts";
import { paint } from "../text/paint.ts";
import { formatPiped } from "./piped.ts";
import type { ViewerProps } from "./viewer.tsx";

const ALTERNATE_SCREEN = { enter: "\u001b[?1049h\u001b[H", leave: "\u001b[?1049l" };

/** Where `CI` is set, Ink draws nothing until it exits, so nobody could see which key to press. */
function isInteractive(): boolean {
  const { TERM, CI, CONTINUOUS_INTEGRATION } = process.env;
  const inCi = [CI, CONTINUOUS_INTEGRATION].some((value) => value !== undefined && value !== "0" && value !== "false");
  return process.stdout.isTTY && process.stdin.isTTY && TERM !== "dumb" && !inCi;
}

/** Resolves when the reader quits. With no terminal it prints plain text, and never loads Ink. */
export async function openViewer(report: Report, options: Pick<ViewerProps, "loadEvidence"> = {}): Promise<void> {
  const { stdout } = process;
  if (!isInteractive()) {
    stdout.write(formatPiped(report));
    return;
  }
  const [{ render }, { Viewer }] = await Promise.all([import("ink"), import("./viewer.tsx")]);
  stdout.write(ALTERNATE_SCREEN.enter);
  let replay: unknown;
  try {
    replay = await render(<Viewer report={report} color={stdout.hasColors()} {...options} />).waitUntilExit();
  } finally {
    stdout.write(ALTERNATE_SCREEN.leave);
  }
  // On screen the command is broken over lines, and cannot be copied.
  if (typeof replay === "string") stdout.write(`${paint([[span(replay)]])}\n`);
}

import type { Screen } from "../../reports/terminal.ts";
import { disarm, plain } from "../../reports/text/plain.ts";

const PIPED_WIDTH = 110;
const LOG_EVERY_MS = 5000;

export function terminalStyle(): Screen {
  const { stdout, env } = process;
  const color = env.FORCE_COLOR ? env.FORCE_COLOR !== "0" : stdout.isTTY === true && stdout.hasColors();
  return { color, width: stdout.columns ?? PIPED_WIDTH };
}

export function print(text: string): void {
  if (text !== "") process.stdout.write(`${text}\n`);
}

/** For text that quotes the user's files or paths: its lines stay, and nothing in them acts on a terminal or runner. */
export function inertLines(text: string): string {
  return text
    .split(/\r?\n/)
    .map((line) => disarm(plain(line)))
    .join("\n");
}

/** On a terminal, one line that is rewritten in place. Piped, a line now and then, once the work has proved long. */
export class Progress {
  private shown = false;
  private loggedAt = performance.now();

  show(text: string): void {
    if (process.stderr.isTTY) {
      this.shown = true;
      process.stderr.write(`\r${plain(text).slice(0, (process.stderr.columns || PIPED_WIDTH) - 1)}\x1b[K`);
    } else if (performance.now() - this.loggedAt >= LOG_EVERY_MS) this.say(text);
  }

  /** Text that stays. */
  say(text: string): void {
    this.clear();
    this.loggedAt = performance.now();
    console.error(inertLines(text));
  }

  clear(): void {
    if (this.shown) process.stderr.write("\r\x1b[K");
    this.shown = false;
  }
}

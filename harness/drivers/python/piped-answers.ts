/** Answers to a bot's prompts, from the command's own standard input. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { listProject, projectRoot } from "./project-files.ts";

/** CI systems leave a pipe open that nothing is ever written to. */
const PATIENCE_MS = 1000;
/** `yes` never ends. */
const MOST_ANSWERS = 1000;
const READS_INPUT = /\b(input\(|getpass|stdin|getw?che?\()/;

/** For any other bot the input is left alone: it may be the list that a shell loop is reading. */
function mayPrompt(bot: string): boolean {
  const root = projectRoot(bot, process.cwd());
  const sources = listProject(root).files.flatMap((file) => (file.endsWith(".py") ? join(root, file) : []));
  return [bot, ...sources].some((file) => READS_INPUT.test(readFileSync(file, "latin1")));
}

export async function pipedAnswers(bot: string): Promise<string[]> {
  if (process.stdin.isTTY || !mayPrompt(bot)) return [];
  const lines = createInterface({ input: process.stdin, crlfDelay: Number.POSITIVE_INFINITY });
  const silence = setTimeout(() => lines.close(), PATIENCE_MS);
  const answers: string[] = [];
  for await (const line of lines) {
    silence.refresh();
    if (answers.push(line.replace(/^\uFEFF/, "")) === MOST_ANSWERS) break;
  }
  clearTimeout(silence);
  process.stdin.destroy();
  return answers;
}

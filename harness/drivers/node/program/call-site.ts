import type { CallSite } from "../../../../simulator/history.ts";

const FRAMES = 30;
const DEPTH = 4;

/**
 * The bot's own lines on the stack, as `source/stack.ts` writes them. A client built on node:http sends from an event,
 * and has none.
 */
export function callSite(): CallSite | undefined {
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = FRAMES;
  const { stack = "" } = new Error();
  Error.stackTraceLimit = stackTraceLimit;
  const lines = [...stack.matchAll(/^ {4}at (?:.*? \()?(.+:\d+):\d+\)?$/gm)].map(([, line = ""]) => line);
  const own = lines.filter((line) => !line.includes("node_modules")).slice(0, DEPTH);
  return own.length > 0 ? own : undefined;
}

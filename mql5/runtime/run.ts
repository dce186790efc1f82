import { type Ending, Expert, type Setup } from "./expert.ts";
import type { Program } from "./program.ts";
import type { Surroundings } from "./surroundings.ts";
import { Killed, Thread } from "./thread.ts";
import { CriticalError, Unsupported } from "./values/stops.ts";

/** A terminal starts a program after this long, whether or not it has synchronised. */
const LONGEST_WAIT_FOR_DATA_MS = 5000;
const LOOK_EVERY_MS = 100;

export type Outcome =
  | Exclude<Ending, { kind: "terminal-closed" }>
  /** By a crash, or the end of the run. */
  | { readonly kind: "killed" }
  /** `lines` are `file:line`, innermost first. */
  | { readonly kind: "critical-error" | "unsupported"; readonly message: string; readonly lines: readonly string[] };

/** Runs a program in one terminal, loading it anew after each restart. It returns only once the program is over. */
export function runProgram(setup: Setup, surroundings: Surroundings): Outcome {
  const { terminal, storage } = surroundings;
  let expert: Expert | undefined;
  const { handlers } = setup.program.compiled;
  if (handlers.has("OnTrade") || handlers.has("OnTradeTransaction")) terminal.subscribe((news) => expert?.hear(news));
  try {
    for (;;) {
      const thread = new Thread(surroundings);
      awaitTerminal(thread, surroundings);
      storage.startUp();
      expert = new Expert(setup, surroundings, thread);
      const ending = expert.run();
      expert = undefined;
      storage.shutDown();
      if (ending.kind !== "terminal-closed") return ending;
    }
  } catch (error) {
    return outcomeOf(error, setup.program);
  }
}

function awaitTerminal(thread: Thread, { terminal, pace, now }: Surroundings): void {
  const startAt = now();
  while (terminal.status().isRestarting) thread.sleep(LOOK_EVERY_MS);
  const backAt = now();
  while (!terminal.status().connected && now() < backAt + LONGEST_WAIT_FOR_DATA_MS) thread.sleep(LOOK_EVERY_MS);
  if (now() > startAt) pace.paused(now() - startAt);
}

function outcomeOf(error: unknown, program: Program): Outcome {
  if (error instanceof Killed) return { kind: "killed" };
  if (!(error instanceof CriticalError || error instanceof Unsupported || error instanceof RangeError)) throw error;
  const lines = program.trace(error);
  if (error instanceof CriticalError) return { kind: "critical-error", message: error.message, lines };
  if (error instanceof Unsupported) return { kind: "unsupported", message: error.message, lines };
  // JavaScript's own limits are not MetaTrader's, so reaching one proves nothing against the program.
  const limit = /call stack/.test(error.message)
    ? "calls nested this deeply (is it endless recursion?)"
    : "a value this large";
  return { kind: "unsupported", message: limit, lines };
}

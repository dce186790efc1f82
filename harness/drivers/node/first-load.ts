import type { Cell } from "../../../scenarios/cell.ts";
import { InputError } from "../../../scenarios/input-error.ts";
import { DEFAULT_START_MS, DEFAULT_VENUE, SHIPPED_SYMBOLS } from "../../../simulator/defaults.ts";
import type { EventOf, History } from "../../../simulator/history.ts";
import type { BotModule } from "../../run/bot.ts";
import type { Runner, RunSetup } from "./run.ts";

interface Loaded {
  /** Undefined for a program. */
  readonly module: BotModule | undefined;
  /** What was refused meanwhile. Shared packages load only this once, so no later run would see them try. */
  readonly blocked: readonly EventOf<"blocked">[];
}

/** Long enough for a request begun while loading to be refused. */
const LINGER_MS = 100;

/** A quiet broker to load the bot against, since its modules may call the gateway or sleep as they load. */
export const LOADING_CELL: Cell = {
  name: "loading",
  scenario: "loading",
  axes: {},
  world: { startMs: DEFAULT_START_MS, venue: DEFAULT_VENUE, symbols: SHIPPED_SYMBOLS, faults: [] },
  signals: [],
  durationMs: 0,
  settleMs: 600_000,
  engine: {},
  expect: {},
  expectEngine: {},
  thresholds: {},
  tolerate: [],
};

export function whyNotLoaded(history: History): string {
  const lines = history.flatMap((event) => {
    if (event.type === "exception") return event.stack ?? event.message;
    if (event.type === "output") return event.text;
    if (event.type === "exit") return `It exited with status ${event.status}.`;
    if (event.type === "died") return event.reason.startsWith("uncaught") ? [] : event.reason;
    if (event.type !== "blocked" || event.outcome === "answered") return [];
    const remedy = event.target.startsWith("http")
      ? " Give it as --base-url if it is the broker, or stub it with --handlers."
      : "";
    return `${event.target} was not reached.${remedy}`;
  });
  return lines.slice(-10).join("\n");
}

/** Loads the bot once without starting it, to learn what it supports and to report a broken file at once. */
export async function firstLoad(setup: RunSetup, run: Runner, name: string): Promise<Loaded> {
  let module: BotModule | undefined;
  let isLoaded = false;
  let mistake: InputError | undefined;
  const keepMistake = (error: unknown): never => {
    if (error instanceof InputError) mistake = error;
    throw error;
  };
  const { history } = await run(
    {
      ...setup,
      loadStubs: (bot) => setup.loadStubs(bot).catch(keepMistake),
      async loadBot(bot) {
        module = await setup.loadBot(bot).catch(keepMistake);
        isLoaded = true;
        bot.clock.after(LINGER_MS, () => bot.incarnation.die("loaded"));
        return new Promise(() => {});
      },
    },
    LOADING_CELL,
    "loading",
  );
  if (isLoaded) return { module, blocked: history.filter((event) => event.type === "blocked") };
  throw mistake ?? new InputError(`${name} could not be loaded:\n${whyNotLoaded(history)}`);
}

/** A short run of a program with no fault, to report one that cannot start and to see whether it is a server. */
import { InputError } from "../../../../scenarios/input-error.ts";
import type { Listening } from "../../service/first-signal.ts";
import type { BotProcess } from "../bot-process.ts";
import { LOADING_CELL, whyNotLoaded } from "../first-load.ts";
import type { Runner, RunSetup } from "../run.ts";
import { routesOf, watchingFastify } from "./routes.ts";

const LOOK_MS = 5000;
const SETTINGS = "Mend that and run again. Give it its settings with --env NAME=VALUE, or under env in the config.";

export async function inspectProgram(
  setup: RunSetup,
  run: Runner,
  name: string,
  code: string,
): Promise<Listening | undefined> {
  let listening: Listening | undefined;
  let mistake: InputError | undefined;
  const loadStubs: RunSetup["loadStubs"] = (bot) =>
    setup.loadStubs(bot).catch((error: unknown) => {
      if (error instanceof InputError) mistake = error;
      throw error;
    });
  const loadBot = (bot: BotProcess): ReturnType<RunSetup["loadBot"]> => {
    bot.onEnd(() => {
      const { open } = bot.ports;
      const chosen = open.find(({ port }) => port === setup.webhook?.port) ?? open[0];
      listening = chosen && { port: chosen.port, routes: routesOf(chosen.server, code) };
    });
    return setup.loadBot(bot);
  };
  const cell = { ...LOADING_CELL, durationMs: LOOK_MS, settleMs: 0 };
  const { history } = await watchingFastify(() =>
    run({ ...setup, webhook: undefined, loadStubs, loadBot }, cell, "loading"),
  );
  if (mistake) throw mistake;
  const blocked = history.filter((event) => event.type === "blocked");
  const hasFailed = history.some((event) => event.type === "died" || (event.type === "exit" && event.status !== 0));
  // What goes wrong once it has traded is a finding, and what we may have caused makes its cells inconclusive.
  const isForCells =
    history.some(({ type }) => type === "request") || blocked.some(({ outcome }) => outcome !== "answered");
  if (hasFailed && !isForCells)
    throw new InputError(`${name} could not be run:\n${whyNotLoaded(history)}\n${SETTINGS}`);
  return listening;
}

/** Runs bots written inline, from files in a folder of their own. */
import { mkdirSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { cellsOf } from "../../../../scenarios/load.ts";
import { packagePath } from "../../../../scenarios/package-path.ts";
import type { EventOf, History, HistoryEvent } from "../../../../simulator/history.ts";
import type { BotSpec, Run } from "../../../run/driver.ts";
import { openFakeTimersDriver } from "../driver.ts";

export const BUY = { at: "0s", action: "buy", symbol: "EURUSD", volume: 1 };

/** Each way of the link takes this long, so a round trip takes 100 ms. */
const LATENCY = "50ms";

export function cellOf(scenario: object = {}) {
  const written = { name: "trial", venue: { latency: LATENCY }, signals: [BUY], ...scenario };
  return cellsOf(written, { vocabulary: { metrics: [], checks: [] } })[0];
}

/** Gives the folder, in which this package's dependencies can be imported. */
export function writeFiles(files: Record<string, string>): string {
  const folder = mkdtempSync(join(tmpdir(), "fillproof bot é-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  symlinkSync(packagePath("node_modules"), join(folder, "node_modules"), "junction");
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

/** A bot whose `onSignal` is `body`. It has `api`, `headers` and `order` to hand, and `say` to report a value. */
export function botWith(body: string, top = ""): string {
  return `${top}
export default (ctx) => {
  const api = ctx.http.baseUrl + "/users/current/accounts/" + ctx.http.accountId;
  const headers = { "auth-token": ctx.http.token };
  const say = (value) => ctx.note({ message: "said", detail: value });
  return {
    async onSignal(signal) {
      const order = { actionType: "ORDER_TYPE_BUY", symbol: signal.symbol, volume: signal.volume };
      ${body}
    },
  };
};`;
}

export interface Trial {
  readonly scenario?: object;
  readonly spec?: Partial<BotSpec>;
  readonly seeds?: readonly string[];
}

/** The first file is the bot. One run for each seed, on one driver. */
export async function runSeeds(files: string | Record<string, string>, trial: Trial = {}): Promise<Run[]> {
  const named = typeof files === "string" ? { "bot.mjs": files } : files;
  const folder = writeFiles(named);
  const handlers = trial.spec?.handlers && join(folder, trial.spec.handlers);
  const bot = join(folder, Object.keys(named)[0]);
  const driver = await openFakeTimersDriver({ bot, driver: "fake-timers", ...trial.spec, handlers });
  try {
    const runs = [];
    for (const seed of trial.seeds ?? ["1"]) runs.push(await driver.run(cellOf(trial.scenario), seed));
    return runs;
  } finally {
    await driver.close();
  }
}

export async function runBot(files: string | Record<string, string>, trial?: Trial): Promise<Run> {
  return (await runSeeds(files, trial))[0];
}

export function events<Type extends HistoryEvent["type"]>({ history }: { history: History }, type: Type) {
  return history.filter((event): event is EventOf<Type> => event.type === type);
}

/** What the bot passed to `say`. An exception is thrown here, so that a broken test bot shows why. */
export function said(run: Run): unknown[] {
  const [exception] = events(run, "exception");
  if (exception) throw new Error(`The bot threw ${exception.stack ?? exception.message}`);
  return events(run, "note").flatMap(({ note }) => (note.message === "said" ? [note.detail] : []));
}

export function blocked(run: Run): string[] {
  return events(run, "blocked").map(({ target }) => target);
}

/** The fake-timers driver against plain msw `setupServer` with `runAllAsync`: same bot, same simulator, same runs. */
import { pathToFileURL } from "node:url";
import { install } from "@sinonjs/fake-timers";
import { HttpResponse, http } from "msw";
import { setupServer } from "msw/node";
import { systemClock } from "../engine/adapters/system-clock.ts";
import { prepareFakeTimersDriver } from "../harness/drivers/node/driver.ts";
import { DEFAULT_BASE_URL, TOKEN } from "../harness/drivers/node/environment.ts";
import { VOCABULARY } from "../harness/judge/vocabulary.ts";
import type { BotContext, BotModule } from "../harness/run/bot.ts";
import type { Driver } from "../harness/run/driver.ts";
import { Session } from "../harness/run/session.ts";
import type { Cell } from "../scenarios/cell.ts";
import { cellsOf } from "../scenarios/load.ts";
import { packagePath } from "../scenarios/package-path.ts";
import { createGateway, type Gateway } from "../simulator/gateway/gateway.ts";
import type { History } from "../simulator/history.ts";
import { perSecond } from "./rate.ts";

export interface FakeTimersFigures {
  readonly client: "fetch" | "axios";
  readonly driverRunsPerSecond: number;
  readonly plainRunsPerSecond: number;
  readonly ratio: number;
}

interface Side {
  run(seed: string): Promise<History>;
  close(): unknown;
}

const [CELL] = cellsOf(
  {
    name: "bench",
    venue: { idempotency: "keyed" },
    signals: [{ at: "0s", action: "buy", symbol: "EURUSD", volume: 1, repeat: 3, every: "10s" }],
    faults: [
      { kind: "refused", op: "open", nth: 1 },
      { kind: "lost-response", op: "open", as: "reset", nth: 3 },
      { kind: "http-error", op: "open", status: 502, nth: 5 },
    ],
  },
  { vocabulary: VOCABULARY },
) as [Cell];

/** Each of the three signals meets one fault and is sent again. */
const REQUESTS = 6;
const ROUNDS = 4;

function driverSide(driver: Driver): Side {
  return { run: async (seed) => (await driver.run(CELL, seed)).history, close: () => driver.close() };
}

/** It has the easier job: it loads the bot once, and fences nothing. */
async function plainSide(bot: string): Promise<Side> {
  const module: BotModule = await import(pathToFileURL(bot).href);
  const context = { http: { baseUrl: DEFAULT_BASE_URL, accountId: CELL.world.venue.accountId, token: TOKEN } };
  let gateway: Gateway;
  const server = setupServer(http.all("*", ({ request }) => gateway(request).catch(() => HttpResponse.error())));
  server.listen({ onUnhandledRequest: "error" });
  const timers = install({
    toFake: ["setTimeout", "clearTimeout", "setInterval", "clearInterval", "Date", "performance"],
  });
  return {
    async run(seed) {
      const session = new Session({
        cell: CELL,
        seed,
        clock: systemClock,
        host: {
          start({ connection }, simulation) {
            gateway = createGateway({ simulation, connection });
            return module.default(context as BotContext);
          },
        },
      });
      await timers.runAllAsync();
      return session.run.history;
    },
    close() {
      timers.uninstall();
      server.close();
    },
  };
}

async function runsPerSecond(side: Side, forMs: number): Promise<number> {
  try {
    return await perSecond(async (round) => {
      const requests = (await side.run(String(round))).filter(({ type }) => type === "request").length;
      if (requests !== REQUESTS) throw new Error(`A run sent ${requests} requests, not ${REQUESTS}: the sides differ.`);
    }, forMs);
  } finally {
    await side.close();
  }
}

/** The sides take turns, and each keeps its best round, so that warming up and other load count against neither. */
export async function measureFakeTimers(roundMs = 1000): Promise<FakeTimersFigures[]> {
  const figures: FakeTimersFigures[] = [];
  for (const client of ["fetch", "axios"] as const) {
    const bot = packagePath(`bench/fake-timers/${client}.mjs`);
    const open = await prepareFakeTimersDriver({ bot, driver: "fake-timers" });
    let driverRunsPerSecond = 0;
    let plainRunsPerSecond = 0;
    for (let round = 0; round < ROUNDS; round++) {
      plainRunsPerSecond = Math.max(plainRunsPerSecond, await runsPerSecond(await plainSide(bot), roundMs));
      driverRunsPerSecond = Math.max(driverRunsPerSecond, await runsPerSecond(driverSide(await open()), roundMs));
    }
    figures.push({ client, driverRunsPerSecond, plainRunsPerSecond, ratio: driverRunsPerSecond / plainRunsPerSecond });
  }
  return figures;
}

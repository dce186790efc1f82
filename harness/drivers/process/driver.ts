/** Runs a bot in any language as a process, in real time. */

import type { Cell } from "../../../scenarios/cell.ts";
import { InputError } from "../../../scenarios/input-error.ts";
import { cellsOf } from "../../../scenarios/load.ts";
import { COPY_FAULTS, EXPERT_FAULTS } from "../../../simulator/faults/catalogue.ts";
import type { BotSpec, Driver, Run } from "../../run/driver.ts";
import { botEnvironment } from "../node/environment.ts";
import { asService } from "../service/service.ts";
import { resettingBeforeRuns } from "../surroundings/reset.ts";
import { DEFAULT_IDLE_MS } from "./idle-watch.ts";
import type { Ready } from "./protocol.ts";
import { type ProcessSetup, runProcess } from "./run.ts";

const START_SECONDS = 30;

/** Each of these promises a stand-in or an opening that a process cannot be given. */
function checkSpec({ baseUrl, handlers, allowPorts = [] }: BotSpec): void {
  if (process.platform === "win32") throw new InputError("--exec needs a POSIX shell. On Windows, run it under WSL.");
  const flag = (baseUrl && "--base-url") || (handlers && "--handlers") || (allowPorts.length > 0 && "--allow-port");
  if (!flag) return;
  throw new InputError(
    `${flag} cannot be used with --exec, nor can its key in the config: ` +
      "a process reaches the gateway alone, or with --unfenced the real network. " +
      "Have the bot take its broker's address from FILLPROOF_BASE_URL.",
  );
}

/** Starts the command once against a quiet broker, to learn what it supports and to report a broken one at once. */
async function inspect(setup: ProcessSetup): Promise<Ready> {
  const [cell] = cellsOf(
    { name: "starting", duration: `${START_SECONDS}s` },
    { vocabulary: { metrics: [], checks: [] } },
  ) as [Cell];
  let found: Ready | undefined;
  const onReady: ProcessSetup["onReady"] = (ready, incarnation) => {
    found = ready;
    incarnation.die("it is ready");
  };
  const { history } = await runProcess({ ...setup, onReady }, { ...cell, settleMs: 0 }, "starting");
  if (found) return found;
  const [reason] = history.flatMap((event) => (event.type === "died" ? event.reason : []));
  const output = history.flatMap((event) => (event.type === "output" ? event.text : []));
  throw new InputError(
    [
      `The command ${setup.command} did not start: ${reason}.`,
      ...output.slice(-10),
      `Within ${START_SECONDS} s it must write the line {"fillproof":"ready"} to its standard output, and flush it.`,
    ].join("\n"),
  );
}

export async function openProcessDriver(spec: BotSpec): Promise<Driver> {
  checkSpec(spec);
  const closing = new AbortController();
  const setup: ProcessSetup = {
    command: spec.bot,
    environment: botEnvironment(spec.env),
    idleMs: spec.idleMs ?? DEFAULT_IDLE_MS,
    isFenced: !spec.unfenced,
    webhook: spec.webhook,
    closing: closing.signal,
  };
  const ready = spec.webhook ? undefined : await inspect(setup);
  let latest: Promise<Run> | undefined;
  const driver: Driver = {
    profile: {
      supports: spec.supports ?? ready?.supports ?? ["market"],
      isEngine: false,
      isScript: false,
      // A process reads the machine's own clock.
      unreachableFaults: ["clock-skew", ...COPY_FAULTS, ...EXPERT_FAULTS],
    },
    run(cell, seed) {
      latest = runProcess(setup, cell, seed);
      return latest;
    },
    async close() {
      closing.abort();
      await latest?.catch(() => undefined);
    },
  };
  return asService(resettingBeforeRuns(driver, spec), spec, { isRealTime: true });
}

/** A database outside the bot keeps what one run wrote, and the next would take its signals for repeats. */
import { spawnSync } from "node:child_process";
import { InputError } from "../../../scenarios/input-error.ts";
import type { BotSpec, Driver } from "../../run/driver.ts";

const PATIENCE_MS = 15_000;

/** Runs the config's `reset` command, if it has one. */
export function reset({ reset: command, env }: BotSpec): void {
  if (command === undefined) return;
  const options = { shell: true, encoding: "utf8", timeout: PATIENCE_MS, env: { ...process.env, ...env } } as const;
  const { status, error, stdout, stderr } = spawnSync(command, options);
  if (status === 0) return;
  const how = error ? `did not end within ${PATIENCE_MS / 1000} s` : `exited with status ${status}`;
  throw new InputError(`The config's reset command ${how}.\n${`${stdout ?? ""}${stderr ?? ""}`.trim().slice(-1000)}`);
}

export function resettingBeforeRuns(driver: Driver, spec: BotSpec): Driver {
  return {
    ...driver,
    async run(...args) {
      reset(spec);
      return driver.run(...args);
    },
  };
}

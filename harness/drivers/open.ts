import type { BotSpec, Driver } from "../run/driver.ts";

/** Loads the bot, and only the driver that it needs. */
export async function openDriver(spec: BotSpec): Promise<Driver> {
  switch (spec.driver) {
    case "direct":
      return (await import("./direct/open.ts")).openDirectDriver(spec);
    case "fake-timers":
      return (await import("./node/driver.ts")).openFakeTimersDriver(spec);
    case "python":
      return (await import("./python/driver.ts")).openPythonDriver(spec);
    case "mql5":
      return (await import("./mql5/driver.ts")).openMql5Driver(spec);
    case "process":
      return (await import("./process/driver.ts")).openProcessDriver(spec);
  }
}

import type { BotSpec, Driver } from "../../run/driver.ts";
import { play } from "./play.ts";
import { prepare } from "./setup.ts";

/** The terminal's lists are its own copy, whole and always at hand, and its requests have no keys. */
const UNREACHABLE_FAULTS = ["key-expiry", "short-page", "failed-read", "duplicate-signal"];
/** The terminal does not start a script again. */
const UNREACHABLE_FOR_SCRIPTS = ["crash", "terminal-restart", "reinitialize"];

export function openMql5Driver(spec: BotSpec): Driver {
  const prepared = prepare(spec.bot, spec.expert);
  const isScript = prepared.program.kind === "script";
  return {
    profile: {
      supports: [],
      isEngine: false,
      isScript: true,
      unreachableFaults: isScript ? [...UNREACHABLE_FAULTS, ...UNREACHABLE_FOR_SCRIPTS] : UNREACHABLE_FAULTS,
      notes: prepared.notes,
      adviceOnSilence:
        "Give it the chart and inputs that you run it with: --symbol, --timeframe, and --set FILE or --input NAME=VALUE. " +
        "If its entry rule is rare, loosen it by its inputs: the order code is what is tested.",
    },
    run: (cell, seed, options) => play(prepared, cell, seed, options),
    close: async () => undefined,
  };
}

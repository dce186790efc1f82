import { COPY_FAULTS } from "../../../simulator/faults/catalogue.ts";
import type { BotSpec, Driver } from "../../run/driver.ts";
import { describeChart } from "./chart.ts";
import { findChart } from "./find-chart.ts";
import { play } from "./play.ts";
import { type Prepared, prepare } from "./setup.ts";

/** The terminal's lists are its own copy, whole and always at hand, and its requests have no keys. */
const UNREACHABLE_FAULTS = ["key-expiry", "short-page", "failed-read", "duplicate-signal", ...COPY_FAULTS];
/** The terminal does not start a script again. */
const UNREACHABLE_FOR_SCRIPTS = ["crash", "terminal-restart", "reinitialize"];

/** The built-in functions and `CTrade`'s methods that send a request. */
const MAY_OPEN = /^(OrderSend(Async)?|(Buy|Sell)(Limit|Stop)?|(Position|Order)Open)$/;
const CANNOT_OPEN = /^(PositionClose(Partial|By)?|(Position|Order)Modify|OrderDelete)$/;

export async function openMql5Driver(spec: BotSpec): Promise<Driver> {
  const written = prepare(spec.bot, spec.expert);
  const prepared = { ...written, chart: await findChart(written) };
  const isScript = prepared.program.kind === "script";
  return {
    profile: {
      supports: [],
      isEngine: false,
      isScript: true,
      unreachableFaults: isScript ? [...UNREACHABLE_FAULTS, ...UNREACHABLE_FOR_SCRIPTS] : UNREACHABLE_FAULTS,
      notes: [
        `It runs on a chart of ${describeChart(prepared.chart)}. Choose another with --symbol and --timeframe.`,
        ...prepared.notes,
      ],
      isQuick: true,
      orderLines: [
        ...prepared.program.linesCalling(MAY_OPEN).map((line) => ({ line, mayOpen: true })),
        ...prepared.program.linesCalling(CANNOT_OPEN).map((line) => ({ line, mayOpen: false })),
      ],
      adviceOnSilence: adviceOnSilence(prepared),
    },
    run: (cell, seed, options) => play(prepared, cell, seed, options),
    close: async () => undefined,
  };
}

function adviceOnSilence({ program, inputs }: Prepared): string {
  const switchedOff = program.compiled.inputs
    .filter(
      ({ name, defaultValue }) =>
        (inputs.get(name) ?? defaultValue) === false && /trad|buy|sell|order|live|auto/i.test(name),
    )
    .map(({ name }) => name);
  return [
    "Give it the inputs that you run it with: --set FILE, or --input NAME=VALUE.",
    ...(switchedOff.length > 0 ? [`These are false: ${switchedOff.slice(0, 5).join(", ")}.`] : []),
    ...(program.compiled.handlers.has("OnChartEvent") ? ["Nobody clicks its chart or presses a key."] : []),
    "If its entry rule is rare, loosen it by its inputs: the order code is what is tested.",
  ].join(" ");
}

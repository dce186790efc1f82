/** A short run with no faults, to learn what kind of bot this is and to say once, clearly, why one cannot start. */
import type { Cell } from "../../../scenarios/cell.ts";
import { InputError } from "../../../scenarios/input-error.ts";
import { DEFAULT_START_MS, DEFAULT_VENUE, SHIPPED_SYMBOLS } from "../../../simulator/defaults.ts";
import type { SymbolSpec } from "../../../simulator/world.ts";
import { missingModuleAdvice } from "./missing-module.ts";
import { type Played, play, type Setting } from "./play.ts";

const SCRIPT_PROBE_MS = 2000;
/** For a bot that takes its time over being imported. */
const LONGEST_IMPORT_MS = 120_000;
const MAX_ROUNDS_OF_SYMBOLS = 50;
const SETTINGS = 'Give it variables with --env, and a command line with --env FILLPROOF_ARGS="--lots 0.1".';

function quietCell(durationMs: number, ownSymbols: ReadonlySet<string>): Cell {
  const lookalikes = [...ownSymbols].map((name) => [name, { ...SHIPPED_SYMBOLS.EURUSD, name } as SymbolSpec]);
  const symbols = { ...SHIPPED_SYMBOLS, ...Object.fromEntries(lookalikes) };
  return {
    name: "probe",
    scenario: "probe",
    axes: {},
    world: { startMs: DEFAULT_START_MS, venue: DEFAULT_VENUE, symbols, faults: [] },
    signals: [],
    durationMs,
    settleMs: 0,
    engine: {},
    expect: {},
    expectEngine: {},
    thresholds: {},
    tolerate: [],
  };
}

/** The user's scenarios may define symbols that are not shipped, so the probe makes up any that the bot asks for. */
async function playQuietly(setting: Setting, durationMs: number): Promise<Played> {
  const ownSymbols = new Set<string>();
  for (let round = 1; ; round++) {
    const played = await play(setting, { cell: quietCell(durationMs, ownSymbols), seed: "probe", isProbe: true });
    const unknown = played.run.history.flatMap((event) =>
      event.type === "blocked" && event.outcome === "no-symbol" ? event.target : [],
    );
    if (unknown.length === 0 || round === MAX_ROUNDS_OF_SYMBOLS) return played;
    for (const name of unknown) ownSymbols.add(name);
  }
}

function advice({ seen }: Played, python: string, project: string): string {
  const missing = seen.error?.missingModule;
  return missing ? missingModuleAdvice(missing, python, project) : `Mend that and run again. ${SETTINGS}`;
}

function metObstacle({ run }: Played): boolean {
  return run.history.some((event) => event.type === "blocked" && event.outcome !== "answered");
}

function lastOutput({ run }: Played): string {
  const lines = run.history.flatMap((event) => (event.type === "output" ? [event.text] : []));
  return lines.slice(-10).join("\n");
}

function whyItCannotStart(played: Played, python: string, project: string): string[] | undefined {
  const { kind, error, exit, gone } = played.seen;
  if (gone && !gone.spins && !kind) {
    const remedy = "Install Python 3.9 or later, or name an interpreter or a virtual environment with --python.";
    return [`${gone.gone}.`, gone.detail, remedy];
  }
  // What goes wrong once a script has traded is a finding, for the scenarios to show.
  if (played.run.history.some((event) => event.type === "request") && kind === "script") return undefined;
  // So is what we may have caused, which makes them inconclusive.
  if (!error?.missingModule && metObstacle(played)) return undefined;
  if (error) return ["it raised an exception as it started.", error.stack, advice(played, python, project)];
  if (exit && (exit.status !== 0 || kind !== "script")) {
    return [`it exited with status ${exit.status} as it started.`, lastOutput(played), advice(played, python, project)];
  }
  if (gone?.spins) {
    return [`${gone.gone}.`, gone.detail, "If it only needs longer to start, as to train a model, raise --watchdog."];
  }
  if (kind !== "importing") return undefined;
  return [
    `it defines on_signal, but ${gone ? `its import did not finish: ${gone.gone}` : "its import never finishes"}.`,
    gone?.detail ?? "",
    'Move its main loop under `if __name__ == "__main__":`, or rename on_signal to test it as a whole script.',
  ];
}

export async function probe(setting: Setting, bot: string, python: string): Promise<Played["seen"]> {
  let played = await playQuietly(setting, SCRIPT_PROBE_MS);
  const { kind, error, exit, gone } = played.seen;
  if (kind === "importing" && !error && !exit && !gone) played = await playQuietly(setting, LONGEST_IMPORT_MS);
  const [cause, ...rest] = whyItCannotStart(played, python, setting.workspace.project) ?? [];
  if (cause) throw new InputError([`${bot} could not be run: ${cause}`, ...rest.filter(Boolean)].join("\n\n"));
  return played.seen;
}

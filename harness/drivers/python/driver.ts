import { statSync } from "node:fs";
import { InputError } from "../../../scenarios/input-error.ts";
import { EXPERT_FAULTS, FAULT_KINDS } from "../../../simulator/faults/catalogue.ts";
import type { BotSpec, Driver } from "../../run/driver.ts";
import { readSupports } from "../bot-module.ts";
import { webhookAdvice } from "../service/first-signal.ts";
import { asService } from "../service/service.ts";
import { fenceFor } from "../surroundings/kernel-fence.ts";
import { clearOfLiveState } from "../surroundings/live-state.ts";
import { reset, resettingBeforeRuns } from "../surroundings/reset.ts";
import { findPython } from "./find-python.ts";
import { Interpreter } from "./interpreter.ts";
import { play, type Setting } from "./play.ts";
import { probe } from "./probe.ts";
import { Workspace } from "./workspace.ts";

export interface PythonDriverOptions {
  /** On by default on Linux, the one system where a process that has loaded numpy is safe to fork. */
  readonly fork?: boolean;
}

const WATCHDOG_MS = 20_000;

/** The package has no event stream and no keys, and gives each list whole. */
const UNREACHABLE_FAULTS = [
  ...FAULT_KINDS.filter(({ family }) => family === "events").map(({ kind }) => kind),
  "key-expiry",
  "short-page",
  ...EXPERT_FAULTS,
];

function environment(spec: BotSpec, workspace: Workspace): NodeJS.ProcessEnv {
  const { temporaryFolder } = workspace;
  return {
    ...process.env,
    TZ: "UTC",
    PYTHONHASHSEED: "0",
    PYTHON_COLORS: "0",
    // Threads of numpy's own would not survive a fork.
    OPENBLAS_NUM_THREADS: "1",
    OMP_NUM_THREADS: "1",
    MKL_NUM_THREADS: "1",
    // A chart on the screen would wait for someone to close it.
    MPLBACKEND: "Agg",
    TMPDIR: temporaryFolder,
    TEMP: temporaryFolder,
    TMP: temporaryFolder,
    ...spec.env,
    // It would keep the runner's own folder off the path.
    PYTHONSAFEPATH: undefined,
  };
}

export async function openPythonDriver(spec: BotSpec, options: PythonDriverOptions = {}): Promise<Driver> {
  if (!statSync(spec.bot, { throwIfNoEntry: false })?.isFile()) {
    throw new InputError(`${spec.bot} is not a file. Give --bot the path of the bot's .py file.`);
  }
  const command = findPython(spec.python);
  const workspace = new Workspace(spec.bot, process.cwd(), spec.answers);
  const interpreting = {
    command,
    ownFolder: workspace.folders.ownFolder,
    env: environment(spec, workspace),
    fence: fenceFor(spec),
    fork: options.fork ?? process.platform === "linux",
    watchdogMs: spec.watchdogMs ?? WATCHDOG_MS,
  };
  const interpreters = new Map<number, Interpreter>();
  const interpreterOf = (copy: number): Interpreter => {
    const interpreter = interpreters.get(copy) ?? new Interpreter(interpreting);
    interpreters.set(copy, interpreter);
    return interpreter;
  };
  const close = async (): Promise<void> => {
    for (const interpreter of interpreters.values()) await interpreter.close();
    workspace.remove();
  };

  try {
    const probing: Setting = {
      imports: 0,
      interpreterOf,
      workspace,
      allowPorts: spec.allowPorts ?? [],
      webhook: spec.webhook,
    };
    reset(spec);
    const seen = await probe(probing, spec.bot, command);
    const setting = { ...probing, imports: seen.imports ?? 0 };
    const isScript = seen.kind === "script";
    const supports = spec.supports ?? readSupports(seen.supports, spec.bot);
    const run: Driver["run"] = async (cell, seed, options) => (await play(setting, { ...options, cell, seed })).run;
    const profile = {
      supports,
      isEngine: false,
      isScript,
      unreachableFaults: UNREACHABLE_FAULTS,
      failureSeenAs: "None",
      ...(seen.listening && { adviceOnSilence: webhookAdvice(seen.listening) }),
    };
    const driver = resettingBeforeRuns({ profile, run: workspace.watching(run), close }, spec);
    return asService(clearOfLiveState(driver), spec, { listening: seen.listening });
  } catch (error) {
    await close();
    throw error;
  }
}

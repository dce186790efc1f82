import { type Outcome, runProgram, Storage, type Surroundings } from "../../../mql5/index.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { VirtualClock } from "../../../simulator/virtual-clock.ts";
import type { Mark, Run, RunOptions } from "../../run/driver.ts";
import { heartbeat } from "../../run/heartbeat.ts";
import type { Incarnation } from "../../run/incarnation.ts";
import { overrunGuard } from "../../run/overrun.ts";
import type { Pace } from "../../run/pace.ts";
import { type RunningBot, Session } from "../../run/session.ts";
import { ExpertPacing } from "./pacing.ts";
import type { Prepared } from "./setup.ts";

/** An Expert Advisor decides for itself, so no signal ever comes. */
const TAKES_NO_SIGNALS: RunningBot = { onSignal: () => undefined };
/** An EA that prints on every tick would fill a long run's history. Its first lines, and those after each trade, are kept. */
const LINES_BETWEEN_TRADES = 200;

/** One run. The program's own waits move the clock; while none is loaded, this loop does. */
export async function play(prepared: Prepared, cell: Cell, seed: string, options: RunOptions = {}): Promise<Run> {
  const clock = new VirtualClock(cell.world.startMs);
  const storage = new Storage();
  const starting: { incarnation: Incarnation; pace: Pace }[] = [];
  const start = (incarnation: Incarnation, _simulation: unknown, pace: Pace) => {
    starting.push({ incarnation, pace });
    return TAKES_NO_SIGNALS;
  };
  const session = new Session({ ...options, cell, seed, clock, host: { start } });
  const { simulation } = session;
  const guard = overrunGuard(session);
  const step = () => {
    clock.step();
    guard();
    heartbeat.beat();
  };
  const told = new Set<string>();
  const isNews = (text: string) => told.size < told.add(text).size;
  const marks: Mark[] = [];
  let crashedAt: number | undefined;
  let isOffTheChart = false;

  while (!session.done) {
    const next = starting.shift();
    if (!next) {
      step();
      continue;
    }
    // The session learns that the bot has started from a promise.
    await Promise.resolve();
    const { incarnation, pace } = next;
    if (isOffTheChart) continue;
    if (crashedAt !== undefined) pace.paused(simulation.now() - crashedAt);
    const pacing = new ExpertPacing(pace, clock, cell);
    const surroundings: Surroundings = {
      terminal: simulation.terminal(incarnation.connection),
      storage,
      pace: pacing,
      now: () => simulation.now(),
      wallMs: () => simulation.botWallMs(),
      after: (delayMs, callback) => clock.after(delayMs, callback),
      step() {
        step();
        pacing.wakeIfStirred();
      },
      isAlive: () => incarnation.alive,
      reach: (id) => marks.push({ at: simulation.now(), id }),
      print: printer(incarnation, pace),
      note: (message) => isNews(message) && incarnation.note(message),
      blocked: (target) => isNews(target) && incarnation.record({ type: "blocked", target, outcome: "answered" }),
    };
    if (!surroundings.terminal.symbol(prepared.chart.symbol)) {
      incarnation.die(`there is no symbol ${prepared.chart.symbol} for its chart`);
      continue;
    }
    const outcome = runProgram(prepared, surroundings);
    crashedAt = simulation.now();
    isOffTheChart = outcome.kind !== "killed";
    report(outcome, incarnation);
  }
  return { ...session.run, marks };
}

function printer(incarnation: Incarnation, pace: Pace): (text: string) => void {
  let stirredAt = 0;
  let lines = 0;
  return (text) => {
    if (pace.lastStirredAt() !== stirredAt) [stirredAt, lines] = [pace.lastStirredAt(), 0];
    if (++lines <= LINES_BETWEEN_TRADES) incarnation.print("stdout", text);
    else if (lines === LINES_BETWEEN_TRADES + 1)
      incarnation.note("Further output is left out, until the next trade or fault");
  };
}

function report(outcome: Outcome, incarnation: Incarnation): void {
  switch (outcome.kind) {
    case "killed":
      break;
    case "finished":
    case "removed":
      incarnation.record({ type: "exit", status: 0 });
      break;
    case "init-failed":
      incarnation.print("stderr", `OnInit returned ${outcome.code}, so the terminal unloaded the program`);
      incarnation.record({ type: "exit", status: outcome.code });
      break;
    case "critical-error": {
      const message = withPlace(outcome.message, outcome.lines);
      incarnation.record({
        type: "exception",
        message,
        stack: [message, ...outcome.lines.map((line) => `    at ${line}`)].join("\n"),
      });
      incarnation.die(`uncaught critical error: ${message}`);
      break;
    }
    case "unsupported": {
      const target = withPlace(outcome.message, outcome.lines);
      incarnation.record({ type: "blocked", target, outcome: "unsupported" });
      incarnation.die(`fillproof does not support ${target}`);
    }
  }
}

function withPlace(message: string, [line]: readonly string[]): string {
  return line === undefined ? message : `${message}, at ${line}`;
}

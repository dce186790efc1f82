/** The search of this checkout against the release's. Both sides run at once, so that they meet the same load. */
import { execFile } from "node:child_process";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import type { Figure } from "../figure.ts";
import { RELEASED, withReleased } from "../released.ts";
import { releasedIn } from "./builds.ts";
import { EARLY_BOTS } from "./early-bots.ts";
import type { Hunt } from "./first-catch.ts";
import { LATE_BOTS } from "./late-bots.ts";
import type { Hunts, Rates } from "./measure.ts";

const SCENARIOS = 1000;

async function measure<Result>(words: readonly string[], input = ""): Promise<Result> {
  const script = fileURLToPath(new URL("./measure.js", import.meta.url));
  const running = promisify(execFile)(process.execPath, [...process.execArgv, script, ...words]);
  running.child.stdin?.end(input);
  running.child.stderr?.pipe(process.stderr);
  return JSON.parse((await running).stdout) as Result;
}

function both<Result>(part: string, folder: string, input?: string): Promise<[now: Result, then: Result]> {
  return Promise.all([measure<Result>([part], input), measure<Result>([part, folder], input)]);
}

function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

/** Infinite if half of the seeds were cut short. */
function medianOf(hunts: readonly Hunt[], key: "runs" | "seconds"): number {
  return median(hunts.map((hunt) => (hunt.isCaught ? hunt[key] : Infinity)));
}

/**
 * Blind runs do not depend on each other, so the time to a catch is exponential, and its median is ln 2 times all the
 * time spent over the catches. With no catch this counts one, which makes it a bound.
 */
function blindMedian(hunts: readonly Hunt[]): { readonly seconds: number; readonly how: string } {
  const seen = medianOf(hunts, "seconds");
  if (Number.isFinite(seen)) return { seconds: seen, how: "" };
  const catches = hunts.filter(({ isCaught }) => isCaught).length;
  const seconds = (Math.LN2 * hunts.reduce((sum, hunt) => sum + hunt.seconds, 0)) / Math.max(1, catches);
  return { seconds, how: catches > 0 ? `, estimated from ${catches} caught` : ", at least" };
}

export function deepFigures(): Promise<Figure[]> {
  return withReleased(async (folder) => {
    const [guided, blind] = await both<Hunts>("deep", folder);
    return Object.entries({ "written before": EARLY_BOTS, "written after": LATE_BOTS }).flatMap(([half, bots]) => {
      const rows = Object.keys(bots).map((name) => ({
        name,
        now: medianOf(guided[name] ?? [], "seconds"),
        before: blindMedian(blind[name] ?? []),
      }));
      const share = 100 * median(rows.map(({ now, before }) => now / before.seconds));
      return [
        ...rows.flatMap(({ name, now, before }) => [
          { name: `\`${name}\`, guided`, value: now, unit: "CPU s" },
          { name: `The same, blind${before.how}`, value: before.seconds, unit: "CPU s" },
        ]),
        { name: `Guided ÷ blind, the median bot ${half} the search`, value: share, unit: "%", goal: { max: 10 } },
      ];
    });
  });
}

export function shallowFigures(): Promise<Figure[]> {
  return withReleased(async (folder) => {
    const sides = await both<Hunts>("shallow", folder);
    // The release lacks the checks that some of them break, and any figure would beat never.
    const isComparable = ([name]: [string, unknown]): boolean =>
      sides[1][name]?.every(({ isCaught }) => isCaught) ?? false;
    const [guided = {}, blind = {}] = sides.map((hunts) =>
      Object.fromEntries(Object.entries(hunts).filter(isComparable)),
    );
    const medians = (hunts: Hunts): number[] => Object.values(hunts).map((each) => medianOf(each, "runs"));
    const latest = (hunts: Hunts): number =>
      Math.max(
        ...Object.values(hunts).flatMap((each) => each.map(({ isCaught, runs }) => (isCaught ? runs : Infinity))),
      );
    const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);
    const unit = "runs";
    return [
      { name: "The latest catch of a bundled flawed bot", value: latest(guided), unit, goal: { max: latest(blind) } },
      { name: "Their median catches, added up", value: sum(medians(guided)), unit, goal: { max: sum(medians(blind)) } },
    ];
  });
}

export function costFigures(): Promise<Figure[]> {
  return withReleased(async (folder) => {
    const { scenario } = await releasedIn(folder);
    const scenarios = Array.from({ length: SCENARIOS }, (_, place) => scenario(place + 1));
    const [now, then] = await both<Rates>("cost", folder, JSON.stringify(scenarios));
    return [
      { name: "The engine, judged, in its first 10,000 runs", value: now.cold, unit: "runs a CPU second" },
      { name: `The same ÷ ${RELEASED}`, value: now.cold / then.cold, unit: "×" },
      { name: "The engine, judged, after those", value: now.warm, unit: "runs a CPU second" },
      { name: `The same ÷ ${RELEASED}`, value: now.warm / then.warm, unit: "×", goal: { min: 2 } },
    ];
  });
}

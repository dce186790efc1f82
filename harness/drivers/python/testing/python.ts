import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { describe, it, onTestFinished } from "vitest";
import { cellsOf } from "../../../../scenarios/load.ts";
import { withTrials } from "../../../campaigns/trials/trials.ts";
import { judge } from "../../../judge/judge.ts";
import { VOCABULARY } from "../../../judge/vocabulary.ts";
import { openPythonDriver } from "../driver.ts";
import { findPython } from "../find-python.ts";

/** FILLPROOF_PYTHON runs these tests on another interpreter. */
export const PYTHON = findPython(process.env.FILLPROOF_PYTHON);

function describeNeeding(module: string, need: string) {
  const isThere =
    spawnSync(PYTHON, ["-c", `import sys, ${module}; sys.exit(sys.hexversion < 0x03090000)`]).status === 0;
  const reason = `needs ${need}, which ${PYTHON} does not provide`;
  return (name: string, tests: () => void) => {
    if (isThere) describe(name, tests);
    else if (process.env.FILLPROOF_REQUIRE_TOOLS) {
      it(name, () => {
        throw new Error(`This test ${reason}, and FILLPROOF_REQUIRE_TOOLS is set`);
      });
    } else {
      process.stderr.write(`Skipped "${name}": it ${reason}\n`);
      describe.skip(`${name} (${reason})`, tests);
    }
  };
}

export const describeWithPython = describeNeeding("os", "Python 3.9 or later");
export const describeWithNumpy = describeNeeding("numpy", "numpy");

export const describeWithClients = describeNeeding(
  "requests, httpx, aiohttp, psutil, uvicorn, uvloop",
  "requests, httpx, aiohttp, psutil, uvicorn and uvloop",
);

export function dedent(source: string) {
  const indent = /^\n( *)/.exec(source)?.[1] ?? "";
  return source.replaceAll(`\n${indent}`, "\n").trimStart();
}

/** A folder with these files, removed after the test. */
export function folderWith(files: Record<string, string>) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "fillproof bot é-")));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [name, source] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), dedent(source));
  }
  return folder;
}

const PRELUDE = `import time
import MetaTrader5 as mt5
def buy(lots=1.0, **more):
    return mt5.order_send({"action": mt5.TRADE_ACTION_DEAL, "symbol": "EURUSD", "volume": lots, "type": mt5.ORDER_TYPE_BUY, **more})
`;

/** Opens a bot whose file has `PRELUDE` and then this source. It is closed after the test. */
export async function openBot(
  source: string,
  { files = {}, spec = {}, options = {}, folder = folderWith(files), withTwins = false } = {},
) {
  writeFileSync(join(folder, "bot.py"), PRELUDE + dedent(source));
  const driver = await openPythonDriver(
    { bot: join(folder, "bot.py"), driver: "python", python: PYTHON, ...spec },
    options,
  );
  onTestFinished(() => driver.close());

  async function run(scenario = {}, seed = "1") {
    const [cell] = cellsOf({ name: "test", duration: "1m", settle: "1s", ...scenario }, { vocabulary: VOCABULARY });
    const result = await (withTwins ? withTrials(driver) : driver).run(cell, seed);
    const of = (type: string) => result.history.filter((event) => event.type === type);
    const judged = () => judge(cell, result, { profile: driver.profile, strict: false, dishonest: false });
    const failures = of("exception").map((event) => event.stack);
    return { ...result, of, judged, failures, printed: of("output").map((event) => event.text) };
  }
  return { driver, folder, run };
}

export async function runBot(source: string, scenario = {}, setUp = {}) {
  return (await openBot(source, setUp)).run(scenario);
}

/** EURUSD stays at 1.1 to 1.1001. */
export const STILL = { market: { EURUSD: { volatility: 0 } } };
export const BUY = { at: "1s", action: "buy", symbol: "EURUSD", volume: 1 };

export const describeWithServers = describeNeeding(
  "flask, fastapi, uvicorn, redis",
  "flask, fastapi, uvicorn and redis",
);

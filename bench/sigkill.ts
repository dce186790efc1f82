/** The shipped engine on a real socket and a real file, killed again and again, with its journal harmed in between. */

import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import seedrandom from "seedrandom";
import { systemClock } from "../engine/index.ts";
import { openStandalone, type StandaloneOptions } from "../harness/api/simulator/standalone.ts";
import { listenOnLoopback, newToken } from "../harness/run/real-time/loopback.ts";
import { packagePath } from "../scenarios/package-path.ts";
import { createGateway } from "../simulator/gateway/gateway.ts";
import { gatewayListener } from "../simulator/gateway/listener.ts";
import type { Figure } from "./figure.ts";

type Harm = (file: string, random: () => number) => void;

function edit(file: string, change: (bytes: Buffer) => Buffer): void {
  if (existsSync(file)) writeFileSync(file, change(readFileSync(file)));
}

const HARMS: readonly Harm[] = [
  (file) => rmSync(file, { force: true }),
  (file) => edit(file, () => Buffer.alloc(0)),
  (file, random) => edit(file, (bytes) => bytes.subarray(0, random() * bytes.length)),
  (file, random) =>
    edit(file, (bytes) => {
      const at = Math.floor(random() * bytes.length);
      return bytes.fill((bytes[at] ?? 0) ^ (1 << (random() * 8)), at, Math.min(at + 1, bytes.length));
    }),
  (file, random) =>
    edit(file, (bytes) => {
      const at = Math.floor(random() * bytes.length);
      return bytes.fill(0, at, Math.min(at + 4096, bytes.length));
    }),
];

export interface Tally {
  kills: number;
  /** Lives that got a `JournalError`, and lives that found their journal behind the broker. */
  refused: number;
  behind: number;
  filled: number;
  duplicates: number;
}

/** One account and one journal. Each life gets one more signal, whose volume tells its deals from the others'. */
export async function killAndHarm(
  kills: number,
  seed: string,
  faults: StandaloneOptions["faults"] = [],
): Promise<Tally> {
  const random = seedrandom(seed);
  const { simulation, connection, controls } = openStandalone({ venue: { latency: "2ms" }, faults, seed }, systemClock);
  const token = newToken();
  const server = await listenOnLoopback({
    port: 0,
    token,
    listener: gatewayListener(createGateway({ simulation, connection })),
  });
  const folder = mkdtempSync(join(tmpdir(), "fillproof-sigkill-"));
  const file = join(folder, "journal.db");
  const tally = { kills: 0, refused: 0, behind: 0 };
  try {
    for (let signals = 1; signals <= kills; signals++) {
      const http = { baseUrl: server.baseUrl, accountId: "1001", token };
      const plan = JSON.stringify({ http, file, signals, diesAtStep: 1 + Math.floor(random() * 8 * signals ** 0.5) });
      const life = spawn(process.execPath, [packagePath("bench/sigkill/engine.mjs"), plan], {
        stdio: ["ignore", "pipe", "inherit"],
      });
      const [said, [code, signal]] = await Promise.all([text(life.stdout), once(life, "close")]);
      if (signal !== "SIGKILL") throw new Error(`Life ${signals} of seed ${seed} ended with ${signal ?? code}.`);
      tally.kills++;
      if (said.includes("refused")) tally.refused++;
      if (said.includes("behind")) tally.behind++;
      HARMS[Math.floor(random() * HARMS.length)]?.(file + (random() < 0.5 ? "" : "-wal"), random);
      // Without the lock file's count, a loss that leaves a sound journal shows only at the broker.
      if (random() < 0.5) rmSync(`${file}-lock`, { force: true });
    }
  } finally {
    await server.close();
    controls.close();
    rmSync(folder, { recursive: true });
  }
  const volumes = simulation.history.flatMap((event) => (event.type === "deal" ? [event.deal.volume] : []));
  return { ...tally, filled: new Set(volumes).size, duplicates: volumes.length - new Set(volumes).size };
}

const ACCOUNTS = 50;
const KILLS_EACH = 20;

export async function sigkillFigures(): Promise<Figure[]> {
  const tallies: Tally[] = [];
  for (let account = 0; account < ACCOUNTS; account++)
    tallies.push(await killAndHarm(KILLS_EACH, `account ${account}`));
  const sum = (name: keyof Tally): number => tallies.reduce((total, tally) => total + tally[name], 0);
  return [
    { name: "SIGKILLs, each followed by harm to the journal", value: sum("kills"), unit: "kills" },
    { name: "Starts that got a `JournalError`", value: sum("refused"), unit: "starts" },
    { name: "Starts that found the journal behind the broker", value: sum("behind"), unit: "starts" },
    { name: "Signals filled", value: sum("filled"), unit: "signals" },
    { name: "Signals filled again", value: sum("duplicates"), unit: "deals", goal: { max: 0 } },
  ];
}

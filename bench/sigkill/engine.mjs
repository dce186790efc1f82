/** One life of the shipped engine, given every signal so far. It kills itself at its nth sync, send or reply. */
import { rmSync, writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { HttpVenue, JournalError, OrderEngine, SqliteJournal, systemClock } from "fillproof/engine";

const { http, file, signals, diesAtStep } = JSON.parse(process.argv[2]);
const die = () => process.kill(process.pid, "SIGKILL");

let steps = 0;
function step() {
  if (++steps === diesAtStep) die();
}

/** What the error advises. */
function startAgain(error) {
  if (!(error instanceof JournalError)) throw error;
  writeSync(1, "refused\n");
  for (const part of ["", "-wal"]) rmSync(file + part, { force: true });
  return SqliteJournal.open(file);
}

const disk = await SqliteJournal.open(file).catch(startAgain);
const journal = {
  load: () => disk.load(),
  put: (key, value) => disk.put(key, value),
  remove: (key) => disk.remove(key),
  async sync() {
    step();
    await disk.sync();
    step();
  },
};

function countedFetch(url, init) {
  if (init.method !== "POST") return fetch(url, init);
  // A moment after the call, the request may or may not have left.
  setTimeout(step, 1);
  return fetch(url, init).finally(step);
}

const engine = await OrderEngine.start({
  venue: new HttpVenue({ ...http, fetch: countedFetch }),
  journal,
  clock: systemClock,
  config: {
    requestTimeoutMs: 250,
    reconcile: { firstDelayMs: 20, maxDelayMs: 100, escalateAfterMs: 600_000 },
    throttle: { capacity: 100, perSecond: 100 },
  },
  onEvent: ({ alert }) => alert === "journal-behind" && writeSync(1, "behind\n"),
});
for (let volume = 1; volume <= signals; volume++) {
  void engine.submit({ action: "open", id: `signal-${volume}`, symbol: "EURUSD", side: "buy", volume });
}
while (engine.status().recovering) await sleep(10);
// An intent that was journalled and never left stays unknown, so there may be no end to wait for.
for (let waits = 0; waits < 30 && engine.status().open.length > 0; waits++) await sleep(10);
die();

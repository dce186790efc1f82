/** One life of the shipped engine, on the real clock, a real socket and a SQLite file. It dies where it is told to. */
import { writeSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { HttpVenue, OrderEngine, SqliteJournal, systemClock } from "fillproof/engine";

const { http, file, promises, submit, awaited, death, isDurable } = JSON.parse(process.argv[2]);
const say = (message) => writeSync(1, `${JSON.stringify(message)}\n`);

let passes = 0;
function pass(moment) {
  if (moment !== death?.moment || ++passes !== death.nth) return;
  if (death.by === "itself") process.kill(process.pid, "SIGKILL");
  else say({ killMe: true });
}

const disk = await SqliteJournal.open(file);
const submitted = [];
const journal = {
  load: () => disk.load(),
  put: (key, value) => disk.put(key, value),
  remove: (key) => disk.remove(key),
  async sync() {
    const accepted = submitted.filter((id) => engine.intent(id));
    pass("before-sync");
    if (isDurable) await disk.sync();
    say({ accepted });
    pass("after-sync");
  },
};

function watchedFetch(url, init) {
  if (init.method !== "POST") return fetch(url, init).finally(() => pass("after-read"));
  pass("before-send");
  return fetch(url, init).finally(() => pass("after-reply"));
}

/** No limit that a stalled machine or a run of deaths could reach. */
const config = {
  requestTimeoutMs: 60_000,
  retry: { attempts: 50, baseDelayMs: 5, maxDelayMs: 20 },
  reconcile: { firstDelayMs: 10, maxDelayMs: 50, escalateAfterMs: 600_000 },
  throttle: { capacity: 100, perSecond: 100 },
};
const venue = new HttpVenue({ ...http, fetch: watchedFetch });
const engine = await OrderEngine.start({ venue, journal, clock: systemClock, promises, config });
for (const intent of submit) {
  submitted.push(intent.id);
  void engine.submit(intent);
}
while (engine.status().open.length > 0) await sleep(10);
await engine.stop();
say({ outcomes: awaited.map((id) => engine.intent(id)?.outcome ?? "lost") });
process.exit();

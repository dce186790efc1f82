import { copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { project } from "../harness/testing/cli.ts";
import { connectionVenue } from "../simulator/venue.ts";
import { SqliteJournal } from "./index.ts";
import { openAccount } from "./testing/account.ts";
import { fakeTime } from "./testing/time.ts";

const time = fakeTime();
const fixture = (name) => new URL(`testing/${name}`, import.meta.url);

/**
 * The first release wrote this journal on a netting account. It was killed with `eur-trail` sent and not answered,
 * and was watching `gbp-trail` against a lost modify. Beside it are the requests that the broker had executed.
 */
test("a journal of the first release, with a modify in doubt, opens and carries on", async () => {
  const file = join(project().dir, "journal.db");
  copyFileSync(fixture("journal-v1.db"), file);
  const account = await openAccount({ venue: { account: "netting" } });
  await account.engine.stop();
  const broker = connectionVenue(account.simulation.connect(), "1001");
  const executed = JSON.parse(readFileSync(fixture("journal-v1.requests.json"), "utf8"));
  for (const request of executed) {
    void broker.trade(request);
    await time.pass(10_000);
  }
  const journal = await SqliteJournal.open(file);
  onTestFinished(() => journal.close());
  await account.restart(journal);
  await time.pass(20_000);

  const outcomes = ["eur", "gbp", "gbp-stop", "gbp-trail", "jpy", "jpy-stop", "eur-half", "eur-trail"].map(
    (id) => account.engine.intent(id)?.outcome,
  );
  expect(outcomes).toEqual(["filled", "filled", "done", "done", "working", "done", "done", "done"]);
  expect(account.engine.positions()).toEqual({ EURUSD: 0.6, GBPUSD: 0.5 });

  // The lost modify lands after all, an old signal comes again, and new ones act on old intents.
  void broker.trade({ action: "modify-position", position: 100003, sl: 1.2 });
  account.submit({ action: "open", id: "gbp", symbol: "GBPUSD", side: "buy", volume: 0.5 });
  account.submit({ action: "modify", id: "jpy-move", target: "jpy", price: 141 });
  await time.pass(60_000);
  await account.engine.stop();
  await account.restart(journal);
  account.submit({ action: "close", id: "eur-more", target: "eur", volume: 0.1 });
  await time.pass(60_000);
  const reads = Promise.all([broker.positions(), broker.orders()]);
  await time.pass(1000);
  expect((await reads).flatMap(({ value }) => value)).toMatchObject([
    { symbol: "EURUSD", volume: 0.5, sl: 1.095, tp: 1.12 },
    { symbol: "GBPUSD", volume: 0.5, sl: 1.21 },
    { symbol: "USDJPY", price: 141, sl: 139 },
  ]);
  expect(account.alerts()).toEqual([]);
});

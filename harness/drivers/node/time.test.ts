import { expect, test } from "vitest";
import { DEFAULT_START_MS } from "../../../simulator/defaults.ts";
import { BUY, botWith, runBot, runSeeds, said } from "./testing/trial.ts";

test("every way to sleep takes virtual time, even one captured at import", async () => {
  const top = `import timers, { setTimeout as named } from "node:timers";
    import { setTimeout as sleep, setInterval as every, scheduler } from "node:timers/promises";
    import { promisify } from "node:util"; import { once } from "node:events";
    const captured = setTimeout;`;
  const body = `
    for (const wait of [
      () => new Promise((r) => captured(r, 1000)),
      () => new Promise((r) => named(r, "1000")),
      () => new Promise((r) => { const t = timers.setInterval(() => r(clearInterval(t)), 1000); }),
      () => sleep(1000), () => scheduler.wait(1000), () => promisify(setTimeout)(1000), () => every(1000).next(),
      () => once(AbortSignal.timeout(1000), "abort"),
      () => sleep(9000, 0, { signal: AbortSignal.timeout(1000) }).catch(() => {}),
      () => new Promise((r) => ctx.clock.after(1000, r)),
      () => new Promise((r) => { const t = setTimeout(r, 600); setTimeout(() => t.refresh(), 400); }),
    ]) { const from = Date.now(); await wait(); say(Date.now() - from); }`;
  expect(said(await runBot(botWith(body, top)))).toEqual(Array(11).fill(1000));
});

test("every clock reads virtual time", async () => {
  const body = `say([Date.now(), +new Date(), Date.parse(Date()), performance.timeOrigin + performance.now(), +new (class extends Date {})()]);
    say([performance.now(), process.uptime(), process.hrtime(), process.hrtime([0, 7e8]), Number(process.hrtime.bigint())]);
    say([+new Date(5), new Date() instanceof Date, new Date().constructor === Date]);`;
  const now = DEFAULT_START_MS + 2500;
  expect(said(await runBot(botWith(body), { scenario: { signals: [{ ...BUY, at: "2500ms" }] } }))).toEqual([
    [now, now, now - 500, now, now],
    [2500, 2.5, [2, 5e8], [1, 8e8], 2.5e9],
    [5, true, true],
  ]);
});

test("a skewed clock moves Date and not the monotonic clocks", async () => {
  const scenario = {
    signals: [{ ...BUY, at: "1s" }],
    faults: [{ kind: "clock-skew", clock: "bot", by: "1h", at: "500ms" }],
  };
  const run = await runBot(botWith("say([Date.now(), performance.now()]);"), { scenario });
  expect(said(run)).toEqual([[DEFAULT_START_MS + 3_601_000, 1000]]);
});

test("a timeout of 0 takes a millisecond, an immediate none, and a loop of immediates lets time pass", async () => {
  const body = `await new Promise(setImmediate); say(performance.now());
    await new Promise((r) => setTimeout(r, 0)); say(performance.now());
    clearImmediate(setImmediate(() => say("cleared")));
    while (performance.now() < 500) await new Promise(setImmediate);
    say(performance.now());`;
  expect(said(await runBot(botWith(body)))).toEqual([0, 1, 500]);
});

test("every source of chance follows the seed, and a restart draws anew", async () => {
  const top = `import nodeCrypto, { randomUUID, randomBytes, randomInt } from "node:crypto"; import { promisify } from "node:util";`;
  const body = `
    for (const value of [Math.random(), randomUUID(), crypto.randomUUID(), randomBytes(8), await promisify(randomBytes)(8),
      randomInt(1e9), crypto.getRandomValues(new Uint32Array(2)), nodeCrypto.getRandomValues(new Uint8Array(8)),
      nodeCrypto.randomFillSync(Buffer.alloc(8))]) say(Buffer.isBuffer(value) ? value.toString("hex") : String(value));
    await ctx.venue.trade({ action: "open", symbol: "EURUSD", side: "buy", type: "market", volume: 1 });`;
  const scenario = { faults: [{ kind: "crash", op: "open" }] };
  const [first, other, again] = (await runSeeds(botWith(body, top), { scenario, seeds: ["a", "b", "a"] })).map(said);
  expect(again).toEqual(first);
  expect(new Set([...first, ...other]).size).toBe(9 * 2 * 2);
  expect(first[1]).toMatch(/^[0-9a-f]{8}-[0-9a-f]{4}-4[0-9a-f]{3}-[89ab][0-9a-f]{3}-[0-9a-f]{12}$/);
});

test("time stands still for files, compression and crypto, which end in the order they began", async () => {
  const top = `import fs from "node:fs"; import { open, readFile, writeFile } from "node:fs/promises";
    import { gzip, gunzip } from "node:zlib"; import { pbkdf2 } from "node:crypto"; import { promisify } from "node:util";`;
  const body = `
    const file = ctx.stateDir + "/file";
    await Promise.all(Object.entries({
      slow: promisify(pbkdf2)("a", "b", 50000, 8, "sha256"),
      write: writeFile(file, "x".repeat(1e6)),
      digest: crypto.subtle.digest("SHA-256", new Uint8Array(1e6)),
      stat: promisify(fs.stat)(file),
      gzip: promisify(gzip)("text"),
    }).map(([name, job]) => job.then(() => say(name))));
    const handle = await open(file, "w"); await handle.write("a"); await handle.sync(); await handle.close();
    await new Promise((r) => fs.createWriteStream(file, { flags: "a" }).end("b", r));
    await new Promise((r) => fs.appendFile(file, "c", r));
    say(String(await promisify(gunzip)(await promisify(gzip)(await readFile(file)))));
    say(await readFile(file + "2").catch((error) => error.code));
    say(performance.now());`;
  const run = await runBot(botWith(body, top));
  expect(said(run)).toEqual(["slow", "write", "digest", "stat", "gzip", "abc", "ENOENT", 0]);
  expect(run.unrepeatable).toBeUndefined();
});

test("a zlib stream is waited for, and marks the run as not replayable", async () => {
  const top = `import { createGzip, createGunzip } from "node:zlib"; import { text } from "node:stream/consumers";`;
  const run = await runBot(
    botWith(`say([await text(createGzip().end("abc").pipe(createGunzip())), performance.now()]);`, top),
  );
  expect(said(run)).toEqual([["abc", 0]]);
  expect(run.unrepeatable).toMatch(/zlib stream/);
});

import { join } from "node:path";
import { describe, expect, it } from "vitest";
import { DEFAULT_START_MS, DEFAULT_VENUE, SHIPPED_SYMBOLS } from "../simulator/defaults.ts";
import { cellsOf, loadCells, parseFault } from "./load.ts";
import { BUY, folderWith, load, mistakesOf, OPTIONS } from "./testing/files.ts";

const named = (name: string) => `name: ${name}\nsignals: [${BUY}]\n`;

describe("a scenario", () => {
  it("gets every default", async () => {
    expect(await load(named("plain"))).toStrictEqual([
      {
        name: "plain",
        scenario: "plain",
        axes: {},
        world: { startMs: DEFAULT_START_MS, venue: DEFAULT_VENUE, symbols: SHIPPED_SYMBOLS, faults: [] },
        signals: [{ id: "s1", atMs: 0, action: "buy", type: "market", symbol: "EURUSD", side: "buy", volume: 1 }],
        durationMs: 60_000,
        settleMs: 120_000,
        engine: {},
        expect: {},
        expectEngine: {},
        thresholds: {},
        tolerate: [],
      },
    ]);
  });

  it("lasts until a minute after its last signal or fault window", async () => {
    const durationWith = async (faults: string) =>
      (await load(`name: a\nsignals: [{ at: 10s, action: buy, symbol: EURUSD, volume: 1 }]\nfaults: [${faults}]`))[0]
        .durationMs;
    expect(await durationWith("")).toBe(70_000);
    expect(await durationWith("{ kind: refused, at: 2m, for: 30s }")).toBe(210_000);
    expect(await durationWith("{ kind: disconnect, for: 5m }")).toBe(370_000);
  });

  it("takes a bare expectation as exact and a bare threshold as a maximum", async () => {
    const [cell] = await load(`${named("a")}
expect: { orders: 1, attempts: { max: 3 }, position: { eurusd: -0.5 }, signals: { s1: { filled: 1, status: filled } } }
thresholds: { ambiguityMs.p99: 30s, ambiguityMs.count: 2, recoveryRate: { min: 99% }, retryAmplification: 1.4 }`);
    expect(cell.expect).toEqual({
      orders: { min: 1, max: 1 },
      attempts: { max: 3 },
      position: { EURUSD: { min: -0.5, max: -0.5 } },
      signals: { s1: { filled: { min: 1, max: 1 }, status: ["filled"] } },
    });
    expect(cell.thresholds).toEqual({
      "ambiguityMs.p99": { max: 30_000 },
      "ambiguityMs.count": { max: 2 },
      recoveryRate: { min: 0.99 },
      retryAmplification: { max: 1.4 },
    });
  });

  it("gives the venue and the engine their settings in their own terms", async () => {
    const [cell] = await load(`${named("a")}
start: 2025-01-17 23:00 +02:00
venue: { settleWithin: 5s, latency: 10ms, lag: { deals: 2s }, timeZone: -5h, leverage: "1:30", rateLimit: { max: 3, per: 1s, then: delay } }
engine: { requestTimeout: 2s, breaker: { cooldown: 1m, failures: 3 }, codes: { retry: [10006] } }`);
    expect(cell.world.startMs).toBe(Date.UTC(2025, 0, 17, 21));
    expect(cell.world.venue).toEqual({
      ...DEFAULT_VENUE,
      settleWithinMs: 5000,
      latency: { minMs: 10, maxMs: 10 },
      lagMs: { positions: 0, orders: 0, "history-orders": 0, deals: 2000 },
      timeZoneMs: -18_000_000,
      leverage: 30,
      rateLimit: { max: 3, perMs: 1000, scope: "account", excess: "delay" },
    });
    expect(cell.engine).toEqual({
      requestTimeoutMs: 2000,
      breaker: { cooldownMs: 60_000, failures: 3 },
      codes: { retry: [10006] },
    });
  });

  it("changes shipped symbols and defines its own", async () => {
    const [{ world }] = await load(`name: a
symbols:
  EURUSD.m: { like: EURUSD, stopsLevel: 50pt, sessions: always }
  US500: { digits: 1, contractSize: 10, sessions: [sun 23:00 - mon 01:00] }
market:
  us500: { path: [{ at: 1m, bid: 5001 }, { at: 0s, bid: 5000, ask: 5000.5 }] }
  GBPUSD: { spread: 30, liquidity: [1, 2] }
signals: [{ action: buy, symbol: eurusd.M, volume: 1 }]`);
    expect(world.symbols["EURUSD.m"]).toEqual({
      ...SHIPPED_SYMBOLS.EURUSD,
      name: "EURUSD.m",
      stopsLevelPoints: 50,
      sessions: undefined,
    });
    expect(world.symbols.GBPUSD).toEqual({ ...SHIPPED_SYMBOLS.GBPUSD, spreadPoints: 30, liquidity: [1, 2] });
    expect(world.symbols.US500).toMatchObject({
      price: 5000,
      path: [{ atMs: 0 }, { atMs: 60_000, bid: 5001 }],
      sessions: [
        [0, 60],
        [6 * 1440 + 23 * 60, 7 * 1440],
      ],
    });
  });
});

describe("signals", () => {
  it("take their target's symbol, side, type and volume", async () => {
    const [{ signals }] = await load(`name: a
signals:
  - { at: 9s, action: cancel, target: s3 }
  - { action: sell, type: limit, price: bid+100pt, symbol: GBPUSD, volume: 2, sl: 1.3 }
  - { at: 5s, action: replace, target: s2, volume: 3 }`);
    const common = { symbol: "GBPUSD", side: "sell", type: "limit" };
    const price = { from: "bid", points: 100 };
    expect(signals).toEqual([
      { ...common, id: "s2", atMs: 0, action: "sell", volume: 2, price, sl: 1.3 },
      { ...common, id: "s3", atMs: 5000, action: "replace", target: "s2", volume: 3, price },
      { ...common, id: "s1", atMs: 9000, action: "cancel", target: "s3", volume: 3 },
    ]);
  });

  it("repeat, and pair up with a repeated target", async () => {
    const [{ signals }] = await load(`name: a
signals:
  - { id: in, action: buy, symbol: EURUSD, volume: 1, repeat: 2, every: 10s }
  - { at: 1s, action: close, target: in, repeat: 2, every: 10s }`);
    expect(signals.map(({ id, atMs, target }) => [id, atMs, target])).toEqual([
      ["in-1", 0, undefined],
      ["s3", 1000, "in-1"],
      ["in-2", 10_000, undefined],
      ["s4", 11_000, "in-2"],
    ]);
  });
});

describe("targets", () => {
  const namesIn = async (...targets: string[]) => (await loadCells(targets, OPTIONS)).map(({ name }) => name);

  it("may be files, folders and globs, with spaces and accents, and each file is read once", async () => {
    const folder = join(
      folderWith({
        "mes scénarios (1)/b.YML": named("b"),
        "mes scénarios (1)/deep/c.json": JSON.stringify({ name: "c", duration: "1m" }),
        "mes scénarios (1)/a.yaml": named("a"),
        "mes scénarios (1)/fillproof.config.yaml": "bot: engine",
        "mes scénarios (1)/notes.txt": "not a scenario",
      }),
      "mes scénarios (1)",
    );
    expect(await namesIn(folder, join(folder, "a.yaml"))).toEqual(["a", "b", "c"]);
    expect(await namesIn(join(folder, "..", "*", "deep", "*.json"))).toEqual(["c"]);
  });

  it("may be a pack or one of its scenarios", async () => {
    const cells = await loadCells(["incidents/booked-behind-502"], OPTIONS);
    expect(cells).toMatchObject([{ name: "booked-behind-502", pack: "incidents", source: { line: 1 } }]);
    expect(await namesIn("Incidents")).toContain("booked-behind-502");
  });

  it("are errors when they match nothing", async () => {
    const folder = folderWith({ "mine.yaml": named("a"), "empty/x.txt": "" });
    const targets = ["incidnets", join(folder, "mien.yaml"), join(folder, "empty"), join(folder, "*.json")];
    expect(await mistakesOf(loadCells([...targets, join(folder, "mine.yaml", "x", "y")], OPTIONS))).toEqual([
      'No scenario file, folder or pack matches "incidnets". Did you mean "incidents"?',
      'No scenario file, folder or pack matches "mien.yaml". Did you mean "mine.yaml"?',
      '"empty" holds or matches no .yaml, .yml or .json file.',
      '"*.json" holds or matches no .yaml, .yml or .json file.',
      expect.stringContaining("No scenario file, folder or pack matches"),
    ]);
  });

  it("may not share a scenario's name", async () => {
    const folder = folderWith({ "a.yaml": named("same"), "b.yaml": `# copy\n${named("same")}` });
    expect(await mistakesOf(loadCells([folder], OPTIONS))).toEqual([
      'b.yaml:2:7: name: "same" is already used at a.yaml:1:7. Rename one.',
    ]);
  });
});

describe("data from code", () => {
  it("is read like a file, and its mistakes name their path", () => {
    const signals = [{ action: "buy", symbol: "EURUSD", volume: 0.5, sl: undefined }];
    expect(cellsOf({ name: "a", signals }, OPTIONS)[0].signals[0].volume).toBe(0.5);
    expect(() => cellsOf({ name: "a", signals, settle: 5 }, OPTIONS)).toThrow(/^settle: "5" has no unit/);
    expect(() => cellsOf(null, OPTIONS)).toThrow("Expected a map");
    expect(() => cellsOf(undefined, OPTIONS)).toThrow("Expected a map");
  });

  it("gives a fault its kind's defaults and only the aim that was written", () => {
    expect(parseFault({ kind: "crash", times: 2, downtime: "3s" })).toStrictEqual({
      kind: "crash",
      aim: { times: 2 },
      parameters: { point: "after-send", downtimeMs: 3000 },
    });
    expect(() => parseFault({ kind: "crash", dowtime: "3s" })).toThrow('Did you mean "downtime"?');
  });
});

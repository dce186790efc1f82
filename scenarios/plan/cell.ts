import { DEFAULT_START_MS } from "../../simulator/defaults.ts";
import type { World } from "../../simulator/world.ts";
import type { Cell, EngineExpectations } from "../cell.ts";
import type { Complain } from "../files/mistake.ts";
import { formatDuration } from "../schema/duration.ts";
import { readThresholds, type Vocabulary, type WrittenExpectations } from "../schema/expectations.ts";
import { under } from "../schema/field.ts";
import type { WrittenScenario } from "../schema/scenario.ts";
import { compact, present } from "../schema/shapes.ts";
import { planAccounts } from "./accounts.ts";
import { planFaults } from "./faults.ts";
import { byKnownName, type Lookup, lookup } from "./names.ts";
import { planOutside } from "./outside.ts";
import { planSignals } from "./signals.ts";
import { planSymbols, symbolLookup, type TickReader } from "./symbols.ts";
import { DEFAULT_SETTLE_MS, defaultDurationMs } from "./timing.ts";

interface Lookups {
  readonly symbol: Lookup;
  readonly signal: Lookup;
  readonly account: Lookup;
}

function known(names: readonly (string | undefined)[], find: Lookup, complain: Complain): string[] {
  return present(names.map((name, index) => name && find(name, under(complain, index))));
}

function planExpectations(written: WrittenExpectations, find: Lookups, complain: Complain): EngineExpectations {
  const { position, signals, accounts } = written;
  const ofAccounts = Object.entries(byKnownName(accounts, find.account, under(complain, "accounts"))).map(
    ([id, expected]) => [id, planExpectations(expected, find, under(complain, "accounts", id))] as const,
  );
  return compact({
    ...written,
    position: position && byKnownName(position, find.symbol, under(complain, "position")),
    signals: signals && byKnownName(signals, find.signal, under(complain, "signals")),
    accounts: accounts && Object.fromEntries(ofAccounts),
  });
}

function pricesOf({ prices }: WrittenScenario): Pick<World, "prices"> {
  if (!prices) return {};
  const { skip, swingsFrom, swing, ...rest } = prices;
  return { prices: compact({ skipMs: skip, ...rest, swingsFromMs: swingsFrom, swingMs: swing }) };
}

/** Fills in the defaults, and checks each part of a scenario against the others. */
export function planCell(
  written: WrittenScenario,
  axes: Cell["axes"],
  { vocabulary, readTicks }: { readonly vocabulary: Vocabulary; readonly readTicks: TickReader },
  complain: Complain,
): Cell {
  const { name = "", duration, maxExposure } = written;
  const { find: findAccount, venue, accounts } = planAccounts(written, complain);
  const symbols = planSymbols(written, venue.currency, readTicks, complain);
  const findSymbol = symbolLookup(symbols);
  const signals = planSignals(written.signals ?? [], findSymbol, under(complain, "signals"));
  const find = { symbol: findSymbol, signal: signals.findId, account: findAccount };
  const outside = planOutside(written.outside ?? [], find, under(complain, "outside"));
  const { copies = 1 } = written;
  const deploys = (written.faults ?? []).filter((fault) => fault?.kind === "deploy");
  const mostCopies = deploys.reduce((count, fault) => count + (fault?.aim.times ?? 1), copies);
  const around = { signals, findSymbol, findAccount, copies: mostCopies, durationMs: duration };
  const faults = planFaults(written.faults ?? [], around, under(complain, "faults"));

  const lacksSignals = !("signals" in written) || written.signals?.length === 0;
  if (lacksSignals && !("duration" in written) && !written.scout) {
    complain([], 'A scenario needs "signals", or a "duration" for a bot that decides for itself when to trade.');
  }
  if (written.scout && !lacksSignals) complain(["scout"], 'A bot that gets "signals" needs no scouting. Remove one.');
  for (const [key, noun, { last }] of [
    ["signals", "signal", signals],
    ["outside", "trade", outside],
  ] as const) {
    if (duration === undefined || !last || last.atMs <= duration) continue;
    const message = `This ${noun} comes after the run's "duration" of ${formatDuration(duration)}. Change either.`;
    complain([key, last.index, "at"], message);
  }

  const others = compact({ accounts, outside: outside.trades.length > 0 ? outside.trades : undefined });
  const values = Object.entries(axes).map(([axis, value]) => `${axis}=${value}`);
  return compact({
    name: values.length > 0 ? `${name}[${values.join(",")}]` : name,
    scenario: name,
    description: written.description?.trim(),
    axes,
    seed: written.seed,
    world: { startMs: written.start ?? DEFAULT_START_MS, venue, ...others, symbols, ...pricesOf(written), faults },
    signals: signals.signals,
    copies: copies > 1 ? copies : undefined,
    durationMs: duration ?? defaultDurationMs(Math.max(signals.last?.atMs ?? 0, outside.last?.atMs ?? 0), faults),
    settleMs: written.settle ?? DEFAULT_SETTLE_MS,
    scout: written.scout || undefined,
    dozeMs: written.doze,
    engine: written.engine ?? {},
    expect: planExpectations(written.expect ?? {}, find, under(complain, "expect")),
    expectEngine: planExpectations(written.expectEngine ?? {}, find, under(complain, "expectEngine")),
    thresholds: readThresholds(written.thresholds, vocabulary.metrics, under(complain, "thresholds")),
    tolerate: known([written.tolerate].flat(), lookup("check", vocabulary.checks), under(complain, "tolerate")),
    maxExposure:
      maxExposure instanceof Map ? byKnownName(maxExposure, findSymbol, under(complain, "maxExposure")) : maxExposure,
  });
}

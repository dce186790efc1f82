/** A bot behind a webhook, through any driver. It is first seen with no fault, to learn what its messages mean to it. */
import { createHash } from "node:crypto";
import type { Cell } from "../../../scenarios/cell.ts";
import { shownPath } from "../../../scenarios/files/read-bytes.ts";
import { InputError } from "../../../scenarios/input-error.ts";
import { tells, type Webhook } from "../../../scenarios/webhook.ts";
import { DEFAULT_START_MS, DEFAULT_VENUE, SHIPPED_SYMBOLS } from "../../../simulator/defaults.ts";
import type { BotSpec, Driver, Run } from "../../run/driver.ts";
import { acknowledgesALoss, answersFirst, withAlarms } from "./alarms.ts";
import { afterWarmUp, calmCell, inSymbol, supportsOf, unsayable } from "./cells.ts";
import { type Listening, whyNoOrder } from "./first-signal.ts";
import { ownRuleIn, type Response, responsesIn, restated } from "./own-rules.ts";

/** A deployed service has been up for a while. The first of these after which it trades is what it gets. */
const WARM_UPS_MS = [0, 5000, 60_000];

const ANSWERS_FIRST =
  "the service answers before it trades, so its status cannot report trouble: give the webhook an alarm, a text that it prints when it gives up";
const ALWAYS_2XX =
  "the service answered 2xx for an order that the broker did not take: if that answer or its log says so, give that text as the webhook's alarm";
const FORGETS_NOTHING =
  "with no fault, the service sent no order for a signal that it had traded in an earlier run: if it remembers that in a database, give the config a reset";

export interface ServiceOptions {
  /** Where it was seen to listen as it was first started. */
  readonly listening?: Listening;
  /** A run with no fault is dear, and made only where the messages leave size or symbol to the service. */
  readonly isRealTime?: boolean;
}

interface Start {
  readonly warmUpMs: number;
  readonly run: Run;
}

class Service implements Driver {
  readonly profile: Driver["profile"];
  private readonly starts = new Map<string, Promise<Start>>();
  private readonly calms = new Map<string, ReadonlyMap<string, Response>>();

  constructor(
    private readonly driver: Driver,
    private readonly spec: BotSpec,
    private readonly webhook: Webhook,
    private readonly options: ServiceOptions,
  ) {
    this.profile = { ...driver.profile, isScript: false, supports: spec.supports ?? supportsOf(webhook) };
  }

  async run(written: Cell, seed: string): Promise<Run> {
    const { webhook } = this;
    if (written.signals.length === 0) return this.driver.run(written, seed);
    const isBundled = written.pack !== undefined;
    const chosen = isBundled && webhook.symbol ? inSymbol(written, webhook.symbol) : written;
    const start = await this.startFor(written, seed);
    const untried = (verdict: "skipped" | "inconclusive", reason: string): Run => ({
      history: start.run.history.filter(({ type }) => type === "start"),
      steps: 0,
      untried: { verdict, reason },
    });
    if (!chosen) return untried("skipped", `it cannot be played in ${webhook.symbol} alone`);
    const unsaid = isBundled && unsayable(chosen, webhook);
    if (unsaid) return untried("skipped", unsaid);

    const calm = await this.calmResponses(chosen, start.warmUpMs, seed);
    const ownRule = isBundled && ownRuleIn(calm.values());
    if (ownRule && this.spec.allowPorts?.length && !this.spec.reset) return untried("inconclusive", FORGETS_NOTHING);
    if (ownRule && hasTraded(start.run)) return untried("skipped", ownRule);

    const played = afterWarmUp(chosen, start.warmUpMs);
    const run = await this.driver.run(played, seed);
    const heard = webhook.alarm === undefined ? run.history : withAlarms(run.history, webhook.alarm);
    const { cell, history, caveats } = restated(played, heard, calm, webhook);
    const hints =
      webhook.alarm === undefined && acknowledgesALoss(history)
        ? [answersFirst(history) ? ANSWERS_FIRST : ALWAYS_2XX]
        : [];
    return { ...run, history, trial: cell, caveats: [...(run.caveats ?? []), ...hints, ...caveats] };
  }

  close(): Promise<void> {
    return this.driver.close();
  }

  private async calmResponses(cell: Cell, warmUpMs: number, seed: string): Promise<ReadonlyMap<string, Response>> {
    const isLiteral = (["volume", "symbol"] as const).every((name) => tells(this.webhook, "buy", name));
    if (this.options.isRealTime && isLiteral) return new Map();
    const calm = afterWarmUp(calmCell(cell), warmUpMs);
    const key = keyOf(calm, seed);
    const responses = this.calms.get(key) ?? responsesIn((await this.driver.run(calm, seed)).history);
    this.calms.set(key, responses);
    return responses;
  }

  /** The bundled cells share one first signal. A scenario of the user's own is tried with its own signals. */
  private startFor(cell: Cell, seed: string): Promise<Start> {
    const first = calmCell(cell.pack === undefined ? cell : firstSignalCell(cell, this.webhook.symbol ?? "EURUSD"));
    const key = cell.pack === undefined ? keyOf(first, seed) : seed;
    const start = this.starts.get(key) ?? this.start(first, seed, cell.pack !== undefined);
    this.starts.set(key, start);
    return start;
  }

  private async start(cell: Cell, seed: string, mustTrade: boolean): Promise<Start> {
    let last: Run | undefined;
    for (const warmUpMs of this.options.isRealTime ? WARM_UPS_MS.slice(0, 2) : WARM_UPS_MS) {
      const warm = afterWarmUp(cell, warmUpMs);
      const run = await this.driver.run(warm, seed);
      last = run;
      if (!hasTraded(run)) continue;
      this.calms.set(keyOf(warm, seed), responsesIn(run.history));
      return { warmUpMs, run };
    }
    const run = last as Run;
    // What fillproof lacks makes each cell inconclusive, by name. A user's own scenario may expect no order.
    const isOurs = run.history.some((event) => event.type === "blocked" && event.outcome === "unsupported");
    const wasTaken = run.history.some(({ type }) => type === "return" || type === "request");
    if (isOurs || (!mustTrade && wasTaken)) return { warmUpMs: 0, run };
    const name = this.spec.driver === "process" ? this.spec.bot : shownPath(this.spec.bot);
    throw new InputError(`${name} ${whyNoOrder(run.history, this.webhook, this.options.listening)}`);
  }
}

function keyOf(cell: Cell, seed: string): string {
  return createHash("sha1")
    .update(JSON.stringify([cell, seed]))
    .digest("hex");
}

function hasTraded({ history }: Run): boolean {
  return [...responsesIn(history).values()].some(({ orders }) => orders.some(({ isAccepted }) => isAccepted));
}

/** It takes from the cell only what every bundled cell has from the config, so any of them gives the same. */
function firstSignalCell(cell: Cell, symbol: string): Cell {
  const symbols = { ...cell.world.symbols, ...SHIPPED_SYMBOLS };
  const signal = { id: "s1", atMs: 0, action: "buy", side: "buy", type: "market", symbol, volume: 1 } as const;
  return {
    ...cell,
    signals: [signal],
    world: { startMs: DEFAULT_START_MS, venue: DEFAULT_VENUE, symbols, faults: [] },
  };
}

/** A bot with no webhook is left as it is. */
export function asService(driver: Driver, spec: BotSpec, options: ServiceOptions = {}): Driver {
  return spec.webhook ? new Service(driver, spec, spec.webhook, options) : driver;
}

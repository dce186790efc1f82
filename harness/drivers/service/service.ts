/** A bot behind a webhook, through any driver. It is first seen with no fault, to learn what its messages mean to it. */
import { createHash } from "node:crypto";
import { RETCODE } from "../../../engine/ports/index.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { shownPath } from "../../../scenarios/files/read-bytes.ts";
import { InputError } from "../../../scenarios/input-error.ts";
import { tells, type Webhook } from "../../../scenarios/webhook.ts";
import type { History, HistoryEvent } from "../../../simulator/history.ts";
import type { BotSpec, Driver, Run } from "../../run/driver.ts";
import { acknowledgesALoss, answersFirst, withAlarms } from "./alarms.ts";
import { afterWarmUp, calmCell, firstSignalCell, inSymbol, supportsOf, unsayable } from "./cells.ts";
import { type Listening, whyNoOrder } from "./first-signal.ts";
import { aimedAtReversal, ownRuleIn, type Response, responsesIn, restated, sizesAccountsApart } from "./own-rules.ts";

/** A deployed service has been up for a while. The first of these after which it trades is what it gets. */
const WARM_UPS_MS = [0, 5000, 60_000];

const ANSWERS_FIRST =
  "the service answers before it trades, so its status cannot report trouble: give the webhook an alarm, a text that it prints when it gives up";
const ALWAYS_2XX =
  "the service answered 2xx for an order that the broker did not take: if that answer or its log says so, give that text as the webhook's alarm";
const FORGETS_NOTHING =
  "with no fault, the service sent no order for a signal that it had traded in an earlier run: if it remembers that in a database, give the config a reset";
const SIZES_APART =
  "the service picks another size for each account, and a signal can be held to only one: set it to trade the same size on each";

const ON_EXCHANGE =
  "a broker with market execution, the usual kind, refused the service's filling mode (10030), so it was tested on one with exchange execution";
const CALMS_KEPT = 1000;

export interface ServiceOptions {
  /** Where it was seen to listen as it was first started. */
  readonly listening?: Listening;
  /** A run with no fault is dear, and made only where the messages leave size or symbol to the service. */
  readonly isRealTime?: boolean;
}

/** What the service needs in order to trade at all. */
interface Needs {
  readonly warmUpMs: number;
  /** Its orders have a filling mode that only exchange execution takes. */
  readonly wantsExchange: boolean;
}

/** How its first signal went. */
interface Start extends Needs {
  readonly history: History;
}

function suited(cell: Cell, { warmUpMs, wantsExchange }: Needs): Cell {
  const { world } = cell;
  const isChanged = wantsExchange && world.venue.execution === "market";
  const venue = isChanged ? { ...world.venue, execution: "exchange" as const } : world.venue;
  return afterWarmUp({ ...cell, world: { ...world, venue } }, warmUpMs);
}

class Service implements Driver {
  readonly profile: Driver["profile"];
  private first: Start | undefined;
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
    const { webhook, spec } = this;
    if (written.signals.length === 0) return this.driver.run(written, seed);
    // A scenario that the user wrote for this service is played and judged as it stands.
    const isOurs = written.pack !== undefined || written.scenario === "generated";
    const start = await this.startFor(written, isOurs);
    const untried = (verdict: "skipped" | "inconclusive", reason: string): Run => ({
      history: start.history.slice(0, 1),
      steps: 0,
      untried: { verdict, reason },
    });
    const chosen = isOurs && webhook.symbol ? inSymbol(written, webhook.symbol) : written;
    if (!chosen) return untried("skipped", `it cannot be played in ${webhook.symbol} alone`);
    const unsaid = isOurs && unsayable(chosen, webhook);
    if (unsaid) return untried("skipped", unsaid);

    const calm = await this.calmResponses(suited(calmCell(chosen), start), seed);
    const ownRule = isOurs && hasTraded(start.history) && ownRuleIn(chosen, calm);
    if (ownRule)
      return spec.allowPorts?.length && !spec.reset
        ? untried("inconclusive", FORGETS_NOTHING)
        : untried("skipped", ownRule);
    if (sizesAccountsApart(calm, webhook)) return untried("inconclusive", SIZES_APART);

    const played = suited(aimedAtReversal(chosen, calm), start);
    const run = await this.driver.run(played, seed);
    const heard = webhook.alarm === undefined ? run.history : withAlarms(run.history, webhook.alarm);
    const { cell, history, caveats } = restated(played, heard, calm, webhook);
    const wantsAlarm = webhook.alarm === undefined && acknowledgesALoss(history);
    const more = [
      ...(wantsAlarm ? [answersFirst(history) ? ANSWERS_FIRST : ALWAYS_2XX] : []),
      ...(start.wantsExchange ? [ON_EXCHANGE] : []),
    ];
    return { ...run, history, trial: cell, caveats: [...(run.caveats ?? []), ...more, ...caveats] };
  }

  close(): Promise<void> {
    return this.driver.close();
  }

  private async calmResponses(calm: Cell, seed: string): Promise<ReadonlyMap<string, Response>> {
    const isLiteral = (["volume", "symbol"] as const).every((name) => tells(this.webhook, "buy", name));
    if (this.options.isRealTime && isLiteral) return new Map();
    const key = createHash("sha1")
      .update(JSON.stringify([calm, seed]))
      .digest("hex");
    const responses = this.calms.get(key) ?? responsesIn((await this.driver.run(calm, seed)).history);
    if (this.calms.size >= CALMS_KEPT) this.calms.clear();
    this.calms.set(key, responses);
    return responses;
  }

  /** Every cell shares one first signal. If that leads to no order, a user's own scenario is tried with its own. */
  private async startFor(cell: Cell, isOurs: boolean): Promise<Start> {
    const { webhook, spec } = this;
    const first = firstSignalCell({ ...cell, world: spec.plainWorld ?? cell.world }, webhook.symbol);
    this.first ??= await this.start(first);
    const start = isOurs || hasTraded(this.first.history) ? this.first : await this.start(calmCell(cell));
    const { history } = start;
    // What fillproof lacks makes each cell inconclusive, by name. A user's own scenario may expect no order.
    const isLacking = history.some((event) => event.type === "blocked" && event.outcome === "unsupported");
    const wasTaken = !isOurs && history.some(({ type }) => type === "return" || type === "request");
    if (hasTraded(history) || isLacking || wasTaken) return start;
    const name = spec.driver === "process" ? spec.bot : shownPath(spec.bot);
    throw new InputError(`${name} ${whyNoOrder(history, first.world, webhook, this.options.listening)}`);
  }

  private async start(cell: Cell): Promise<Start> {
    const attempt = async (needs: Needs): Promise<Start> => ({
      ...needs,
      history: (await this.driver.run(suited(cell, needs), "first signal")).history,
    });
    let plain: Start | undefined;
    for (const warmUpMs of this.options.isRealTime ? WARM_UPS_MS.slice(0, 2) : WARM_UPS_MS) {
      const start = await attempt({ warmUpMs, wantsExchange: false });
      if (hasTraded(start.history)) return start;
      const onExchange = start.history.some(isFillingRefusal)
        ? await attempt({ warmUpMs, wantsExchange: true })
        : undefined;
      if (onExchange && hasTraded(onExchange.history)) return onExchange;
      plain = start;
    }
    return { ...(plain as Start), warmUpMs: 0 };
  }
}

function isFillingRefusal(event: HistoryEvent): boolean {
  return event.type === "execution" && event.result.retcode === RETCODE.INVALID_FILL;
}

function hasTraded(history: History): boolean {
  return [...responsesIn(history).values()].some(({ orders }) => orders.some(({ isAccepted }) => isAccepted));
}

/** A bot with no webhook is left as it is. */
export function asService(driver: Driver, spec: BotSpec, options: ServiceOptions = {}): Driver {
  return spec.webhook ? new Service(driver, spec, spec.webhook, options) : driver;
}

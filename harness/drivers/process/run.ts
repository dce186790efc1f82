/** One run of a bot's process against a real server, in real time. */
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import type { Cell } from "../../../scenarios/cell.ts";
import type { Webhook } from "../../../scenarios/webhook.ts";
import type { Simulation } from "../../../simulator/contract.ts";
import { createGateway } from "../../../simulator/gateway/gateway.ts";
import { gatewayListener } from "../../../simulator/gateway/listener.ts";
import type { HistoryEvent } from "../../../simulator/history.ts";
import type { BotContext } from "../../run/bot.ts";
import { readBelief } from "../../run/bot-answers.ts";
import type { Run } from "../../run/driver.ts";
import type { Incarnation } from "../../run/incarnation.ts";
import { overrunGuard } from "../../run/overrun.ts";
import { type Loopback, listenOnLoopback, newToken } from "../../run/real-time/loopback.ts";
import { PacedClock } from "../../run/real-time/paced-clock.ts";
import { atPresentDay } from "../../run/real-time/present-day.ts";
import { type RunningBot, Session } from "../../run/session.ts";
import { StateDir } from "../../run/state-dir.ts";
import { Sender } from "../service/sender.ts";
import type { Command } from "../surroundings/kernel-fence.ts";
import { ChildBot } from "./child-bot.ts";
import { Enclosure } from "./enclosure.ts";
import { IdleWatch, stirs } from "./idle-watch.ts";
import type { Ready } from "./protocol.ts";
import { doorOnceOpen, freePort } from "./service-port.ts";

const LOOK_MS = 100;

export interface ProcessSetup {
  readonly command: string;
  readonly environment: (source: Pick<BotContext, "http" | "stateDir">) => NodeJS.ProcessEnv;
  readonly idleMs: number;
  readonly isFenced: boolean;
  readonly webhook?: Webhook;
  /** Ends the run. */
  readonly closing: AbortSignal;
  readonly onReady?: (ready: Ready, incarnation: Incarnation) => void;
}

interface Place {
  readonly server: Loopback;
  readonly token: string;
  readonly stateDir: StateDir;
  readonly enclosure: Enclosure | undefined;
  /** Where a service is to listen, if that is settled beforehand. */
  readonly port: number | undefined;
}

function promiseVariables({ world: { venue } }: Cell): NodeJS.ProcessEnv {
  return {
    FILLPROOF_IDEMPOTENCY: venue.idempotency,
    FILLPROOF_KEY_TTL_MS: venue.keyTtlMs?.toString(),
    FILLPROOF_SETTLE_WITHIN_MS: venue.settleWithinMs?.toString(),
  };
}

class ProcessRun {
  readonly children: ChildBot[] = [];
  readonly finished: Promise<void>;
  readonly session: Session;
  private readonly cell: Cell;
  private readonly clock: PacedClock;
  private readonly watch: IdleWatch;
  private readonly sender: Sender | undefined;
  private listener: RequestListener | undefined;
  private bot: RunningBot | undefined;
  /** Trades that the bot still waits on. When it gives one up it may send it again, whatever it has claimed. */
  private tradesAwaited = 0;
  private lastTradeEndMs = 0;
  private hasTriedSkipping = false;
  private hasSkipped = false;

  constructor(
    private readonly setup: ProcessSetup,
    planned: Cell,
    seed: string,
    private readonly place: Place,
  ) {
    const cell = atPresentDay(planned, Date.now());
    const clock = new PacedClock(cell.world.startMs);
    let finish = (): void => {};
    this.finished = new Promise((resolve) => {
      finish = resolve;
    });
    const host = {
      start: (incarnation: Incarnation, simulation: Simulation) => this.start(incarnation, simulation),
      stop: () => this.stop(),
    };
    this.cell = cell;
    this.clock = clock;
    this.sender = setup.webhook && new Sender(setup.webhook, clock);
    this.session = new Session({ cell, seed, clock, host, onDone: finish });
    this.watch = new IdleWatch(cell, this.session.simulation.history, setup.webhook?.resendAfterMs);
    const guard = overrunGuard(this.session);
    const looks = setInterval(() => {
      clock.catchUp();
      guard();
      void this.skipIfIdle();
    }, LOOK_MS);
    void this.finished.then(() => {
      clearInterval(looks);
      clock.stop();
    });
  }

  get result(): Run {
    const skipped =
      ", and time was skipped once the bot had made its final claims and " +
      `been idle for ${this.setup.idleMs / 1000} s, so an order sent later than that is not seen (raise --idle)`;
    return { ...this.session.run, unrepeatable: `it ran in real time${this.hasSkipped ? skipped : ""}` };
  }

  serve(incoming: IncomingMessage, outgoing: ServerResponse): void {
    if (!this.listener) return void outgoing.destroy();
    if (incoming.method === "POST") {
      this.tradesAwaited++;
      outgoing.once("close", () => {
        this.clock.catchUp();
        this.tradesAwaited--;
        this.lastTradeEndMs = this.clock.monotonicMs();
      });
    }
    this.listener(incoming, outgoing);
  }

  private start(incarnation: Incarnation, simulation: Simulation): Promise<RunningBot> {
    const { cell, clock, setup } = this;
    const { server, token, stateDir, enclosure, port } = this.place;
    const shell: Command = ["/bin/sh", "-c", setup.command];
    const command = enclosure?.inside(shell) ?? shell;
    const http = { baseUrl: server.baseUrl, accountId: cell.world.venue.accountId, token };
    const gateway = createGateway({ simulation, connection: incarnation.connection, credentials: http });
    this.listener = gatewayListener((request) => {
      clock.catchUp();
      return gateway(request);
    });
    const env = {
      ...setup.environment({ http, stateDir: stateDir.path }),
      ...promiseVariables(cell),
      ...(port && { PORT: String(port) }),
    };
    const { sender } = this;
    const onActivity = (): void => clock.catchUp();
    return new Promise((resolve) => {
      const onReady = (bot: RunningBot, ready: Ready): void => {
        if (!incarnation.alive) return;
        this.bot = bot;
        setup.onReady?.(ready, incarnation);
        resolve(bot);
      };
      this.children.push(new ChildBot({ command, env, incarnation, onReady: sender ? () => {} : onReady, onActivity }));
      if (!sender) return;
      void doorOnceOpen({ enclosure, port, onActivity, isAlive: () => incarnation.alive }).then((door) =>
        onReady(sender.botBehind(door, incarnation, simulation), { fillproof: "ready" }),
      );
    });
  }

  private stop(): void {
    this.children.at(-1)?.kill();
    this.bot = undefined;
    this.listener = undefined;
    this.place.server.hangUp();
  }

  private isIdle(): boolean {
    const idleFromMs = Math.max(this.watch.idleFromMs(), this.lastTradeEndMs);
    return !!this.bot && this.tradesAwaited === 0 && this.clock.monotonicMs() >= idleFromMs + this.setup.idleMs;
  }

  /**
   * The broker still plays out the rest of the run, only faster. If anything happens in it, such as a stop being hit,
   * what remains is real time, which the bot needs to find out. So it is for a bot whose positions are not yet right.
   */
  private async skipIfIdle(): Promise<void> {
    if (this.hasTriedSkipping || !this.isIdle()) return;
    this.hasTriedSkipping = true;
    const belief = this.bot?.positions && readBelief(await this.bot.positions());
    if (!this.isIdle()) {
      this.hasTriedSkipping = false;
      return;
    }
    if (typeof belief === "string" || (belief && !this.watch.agreesWith(belief))) return;
    const { history } = this.session.simulation;
    let seen = history.length;
    this.clock.skipTo(this.cell.durationMs + this.cell.settleMs, () => {
      while (seen < history.length) if (stirs(history[seen++] as HistoryEvent)) return true;
      return false;
    });
    this.hasSkipped = true;
  }
}

async function runIn(
  { stateDir, enclosure }: Pick<Place, "stateDir" | "enclosure">,
  setup: ProcessSetup,
  cell: Cell,
  seed: string,
): Promise<Run> {
  const token = newToken();
  const port = setup.webhook && !enclosure ? await freePort(setup.webhook.port) : setup.webhook?.port;
  const server = await listenOnLoopback({
    port: 0,
    listening: enclosure?.listening,
    token,
    listener: (incoming, outgoing) => run.serve(incoming, outgoing),
    onUnauthorized: () =>
      run.session.currentIncarnation?.note("The gateway answered 401: send FILLPROOF_TOKEN as auth-token"),
  });
  const run: ProcessRun = new ProcessRun(setup, cell, seed, { server, token, stateDir, enclosure, port });
  const stop = (): void => run.session.die("the run was stopped");
  setup.closing.addEventListener("abort", stop);
  if (setup.closing.aborted) stop();
  await run.finished;
  setup.closing.removeEventListener("abort", stop);
  await Promise.all([server.close(), ...run.children.map(({ ended }) => ended)]);
  return run.result;
}

export async function runProcess(setup: ProcessSetup, cell: Cell, seed: string): Promise<Run> {
  const stateDir = new StateDir();
  let enclosure: Enclosure | undefined;
  try {
    enclosure = setup.isFenced ? await Enclosure.open(stateDir.path) : undefined;
    const run = await runIn({ stateDir, enclosure }, setup, cell, seed);
    const rewritten = enclosure?.rewritten() ?? [];
    return rewritten.length > 0 ? { ...run, caveats: [`the bot rewrote a copy of your ${rewritten.join(", ")}`] } : run;
  } finally {
    enclosure?.close();
    stateDir.remove();
  }
}

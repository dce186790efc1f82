import { sleep, type TradeRequest, within } from "../../../engine/ports/index.ts";
import type { Cell } from "../../../scenarios/cell.ts";
import { cellsOf } from "../../../scenarios/load.ts";
import type { Signal } from "../../../simulator/signal.ts";
import { directDriver } from "../../drivers/direct/driver.ts";
import { type Bot, type BotContext, CAPABILITIES } from "../../run/bot.ts";
import type { BotProfile, Run } from "../../run/driver.ts";
import { type Judgement, judge } from "../judge.ts";
import { VOCABULARY } from "../vocabulary.ts";

export const BUY = { at: "0s", action: "buy", symbol: "EURUSD", volume: 1 };
export const LIMIT = { ...BUY, type: "limit", price: "ask-500pt" };
export const LOST_REPLY = { kind: "lost-response" };

/** What a test's bot works with: its context, and short ways to trade and wait. */
function kit(context: BotContext) {
  const send = async (request: TradeRequest, key?: string) => {
    const answer = await within(context.clock, 2000, context.venue.trade(request, { key }));
    return answer.ok ? answer.value : undefined;
  };
  const open = ({ id, symbol, side, type, volume, price, sl }: Signal, changes = {}, key?: string) =>
    send({ action: "open", symbol, side, type, volume, price, sl, comment: id, ...changes }, key);
  const tickets = async () => {
    const answer = await context.venue.positions();
    return answer.ok ? answer.value.map(({ ticket }) => ticket) : [];
  };
  const { venue, clock, claim } = context;
  return {
    context,
    venue,
    clock,
    claim: claim.bind(context),
    send,
    open,
    tickets,
    wait: (ms: number) => sleep(clock, ms),
  };
}

export type Kit = ReturnType<typeof kit>;
export type Play = (signal: Signal, kit: Kit) => ReturnType<Bot["onSignal"]>;

interface Options {
  readonly positions?: Bot["positions"];
  /** Runs as each life starts, for a bot that acts on its own. */
  readonly onStart?: (kit: Kit) => unknown;
  readonly profile?: Partial<BotProfile>;
  readonly cell?: Partial<Cell>;
  readonly run?: Partial<Run>;
  readonly strict?: boolean;
  readonly dishonest?: boolean;
  /** The driver cannot tell which call a request came from. */
  readonly untraced?: boolean;
}

export function cellOf(scenario: object): Cell {
  return cellsOf({ name: "test", signals: [BUY], ...scenario }, { vocabulary: VOCABULARY })[0] as Cell;
}

/** Runs a bot of a few lines on the real simulator, and judges it. */
export async function play(scenario: object, onSignal: Play, options: Options = {}): Promise<Judgement> {
  const cell = { ...cellOf(scenario), ...options.cell };
  const start = (context: BotContext): Bot => {
    const tools = kit(context);
    options.onStart?.(tools);
    return { onSignal: (signal) => onSignal(signal, tools), positions: options.positions };
  };
  const driver = directDriver({ default: start, supports: CAPABILITIES }, { isBundled: options.untraced });
  const run = await driver.run(cell, "test").finally(() => driver.close());
  const { strict = false, dishonest = false } = options;
  return judge(
    cell,
    { ...run, ...options.run },
    { profile: { ...driver.profile, ...options.profile }, strict, dishonest },
  );
}

/** Sends each signal's order once, and claims nothing. */
export const once: Play = async (signal, { open }) => {
  await open(signal);
};

/** Sends a second time if the first gets no answer. */
export const retrying: Play = async (signal, { open }) => {
  (await open(signal)) ?? (await open(signal));
};

export function failed({ violations }: Judgement): string[] {
  return violations.map(({ check }) => check);
}

/** Every finding, whether it failed the cell or not. */
export function found({ violations, warnings }: Judgement): string[] {
  return [...violations, ...warnings].map(({ check }) => check);
}

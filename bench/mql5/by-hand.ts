/** Crossing.mq5 as one would write it in JavaScript, straight on the terminal. */
import type { Cell } from "../../scenarios/cell.ts";
import type { History } from "../../simulator/history.ts";
import { createSimulation } from "../../simulator/simulation.ts";
import { TRADE_ACTION } from "../../simulator/terminal/constants.ts";
import type { RequestRecord } from "../../simulator/terminal/requests.ts";
import { VirtualClock } from "../../simulator/virtual-clock.ts";

const SYMBOL = "EURUSD";
const BAR_MINUTES = 15;
const [FAST, SLOW] = [10, 50];

const BUY: RequestRecord = {
  action: TRADE_ACTION.DEAL,
  symbol: SYMBOL,
  volume: 0.1,
  comment: "",
  ...{ magic: 0, order: 0, price: 0, stoplimit: 0, sl: 0, tp: 0, deviation: 10 },
  ...{ type: 0, type_filling: 0, type_time: 0, expiration: 0, position: 0, position_by: 0 },
};

export function runByHand({ world, durationMs }: Cell, seed: string): History {
  const clock = new VirtualClock(world.startMs);
  const simulation = createSimulation({ world, seed, clock });
  const terminal = simulation.terminal(simulation.connect());
  let forming = { timeMs: -1, fastSum: 0, slowSum: 0 };
  let wasAbove = false;

  function send(request: RequestRecord): void {
    let isAnswered = false;
    terminal.send(request, {}, () => {
      isAnswered = true;
    });
    while (!isAnswered) clock.step();
  }

  /** The closed bars of each average are summed once a bar. */
  function startBar(timeMs: number): void {
    const closes = (terminal.bars(SYMBOL, BAR_MINUTES, { count: SLOW }) ?? []).slice(0, -1).map((bar) => bar.close);
    const sumOfLast = (count: number) => closes.slice(-count).reduce((sum, close) => sum + close, 0);
    forming = { timeMs, fastSum: sumOfLast(FAST - 1), slowSum: sumOfLast(SLOW - 1) };
  }

  function onTick(): void {
    const bar = terminal.bars(SYMBOL, BAR_MINUTES, { count: 1 })?.[0];
    if (!bar || !terminal.status().connected) return;
    if (bar.timeMs !== forming.timeMs) startBar(bar.timeMs);
    const isAbove = (forming.fastSum + bar.close) / FAST > (forming.slowSum + bar.close) / SLOW;
    if (isAbove === wasAbove) return;
    wasAbove = isAbove;
    const [position] = terminal.list("positions", {}).rows;
    if (position) send({ ...BUY, type: 1, position: position.ticket });
    if (isAbove) send(BUY);
  }

  let isDue = false;
  const wake = () => {
    isDue = true;
  };
  while (simulation.now() < durationMs) {
    isDue = false;
    clock.after((terminal.nextTickAt(SYMBOL) ?? durationMs) - simulation.now(), wake);
    while (!isDue) clock.step();
    onTick();
  }
  return simulation.history;
}

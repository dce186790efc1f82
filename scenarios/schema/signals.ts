import { toLots, toUnits } from "../../engine/ports/index.ts";
import type { PlannedPrice } from "../cell.ts";
import { quote } from "../files/near-miss.ts";
import { LIMITS } from "../limits.ts";
import { duration } from "./duration.ts";
import { described, type OutputOf } from "./field.ts";
import { commaAdvice, keyword, label, number, points, Refusal, readNumber, scalar } from "./scalars.ts";
import { map, refined } from "./shapes.ts";

type PriceInput = number | `${"bid" | "ask"}${"" | `${"+" | "-"}${number}pt`}`;

const RELATIVE = /^(bid|ask)(?:([-+])(\d{1,9})(pts?|points?)?)?$/;

function price(bounds: { min: number } | { above: number }) {
  const json = { anyOf: [{ type: "number" }, { type: "string", examples: ["bid-200pt", "ask+100pt"] }] };
  return scalar<PlannedPrice, PriceInput>(json, (value) => {
    const text = String(value).toLowerCase().replace(/\s/g, "");
    const [, from, sign, amount = "0", unit] = RELATIVE.exec(text) ?? [];
    if (from === undefined) {
      if (!Number.isNaN(Number(value))) return readNumber(value, bounds);
      return new Refusal(commaAdvice(text) ?? `${quote(value)} is not a price. Write one like 1.0950 or bid-200pt.`);
    }
    if (sign && !unit) return new Refusal(`${quote(value)} has no unit. For points, write ${text}pt.`);
    return { from: from === "bid" ? "bid" : "ask", points: sign === "-" ? 0 - Number(amount) : Number(amount) };
  });
}

export const lots = refined(number({ above: 0, max: 1e7 }), (amount, complain) =>
  toLots(toUnits(amount)) === amount ? amount : void complain([], `${amount} has more than 8 decimals. Round it.`),
);

export const name = label(64);

const SIGNAL = {
  id: described("Defaults to s1, s2 and so on.", name),
  at: described("When it is delivered, from the start of the run.", duration()),
  action: described("What it asks for.", keyword("action", ["buy", "sell", "close", "modify", "cancel", "replace"])),
  type: described("The kind of order.", keyword("order type", ["market", "limit", "stop"])),
  symbol: described("A shipped symbol, or one of the scenario's own.", name),
  volume: described("Lots. For a replace, the new total for the chain.", lots),
  target: described("The id of the earlier signal that it acts on.", name),
  price: described("A pending order's level: 1.0950, or ask-100pt.", price({ above: 0 })),
  sl: described("The stop-loss: 1.0950, or bid-200pt.", price({ min: 0 })),
  tp: described("The take-profit: 1.1050, or bid+200pt.", price({ min: 0 })),
  slippage: described("How many points the price may move against it.", points()),
  filling: described("The filling mode.", keyword("filling mode", ["fok", "ioc", "return", "boc"])),
  priority: described("Higher goes first out of a queue.", number()),
  ttl: described("How long it may wait to be sent.", duration()),
  repeat: described("How many such signals there are in all.", number({ whole: true, min: 1, max: LIMITS.signals })),
  every: described("The time between repeats. Left out, they come at once.", duration()),
};

export const signal = map(SIGNAL, ["action"]);

const { slippage: _slippage, priority: _priority, ttl: _ttl, ...TRADE } = SIGNAL;

export const outsideTrade = map(
  {
    ...TRADE,
    id: described("Defaults to o1, o2 and so on.", name),
    at: described("When it is made. Left out or 0, before the run.", duration()),
    target: described("The id of the earlier outside trade that it acts on.", name),
    magic: described("Its magic number. Defaults to 0, which is a person's.", number({ whole: true, min: 0 })),
    comment: described("Its comment.", label(64)),
    account: described("The account's id. Defaults to the first account.", name),
  },
  ["action"],
);

export type WrittenOutsideTrade = OutputOf<typeof outsideTrade>;

export type WrittenSignal = OutputOf<typeof signal>;

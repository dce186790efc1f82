import type { OutsideTrade } from "../../simulator/world.ts";
import type { Complain } from "../files/mistake.ts";
import { quote } from "../files/near-miss.ts";
import { under } from "../schema/field.ts";
import { compact } from "../schema/shapes.ts";
import type { WrittenOutsideTrade } from "../schema/signals.ts";
import type { Lookup } from "./names.ts";
import { planSignals, type SignalPlan } from "./signals.ts";

const NAMING = {
  prefix: "o",
  noun: "outside trade",
  hint: "To close a position of the bot's from outside, use the outside-close fault.",
};

/** They are written as signals are. One with a target is by the same trader, on the same account. */
export function planOutside(
  list: readonly (WrittenOutsideTrade | undefined)[],
  find: { readonly symbol: Lookup; readonly account: Lookup },
  complain: Complain,
): { readonly trades: OutsideTrade[]; readonly last: SignalPlan["last"] } {
  const { byId, occurrences, last } = planSignals(list, find.symbol, complain, NAMING);
  const trades = new Map<string | undefined, OutsideTrade>();
  for (const { id, index } of occurrences) {
    const [signal, written] = [byId.get(id), list[index]];
    if (!signal || !written) continue;
    const target = trades.get(signal.target);
    const named =
      written.account === undefined ? undefined : find.account(written.account, under(complain, index, "account"));
    if (target && named !== undefined && named !== target.account) {
      complain([index, "account"], `${quote(target.id)} is on another account. Remove this: it comes from the target.`);
    }
    const magic = written.magic ?? target?.magic ?? 0;
    trades.set(id, compact({ ...signal, magic, comment: written.comment, account: target ? target.account : named }));
  }
  return { trades: [...trades.values()], last };
}

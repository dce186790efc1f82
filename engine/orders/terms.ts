/** What a chain's order should be, after its replacements and modifies. */
import type { Chain, ChainTerms, Intent } from "../intents/intent.ts";
import { onGrid } from "../policy/guards/symbol-rules.ts";
import { carries, type Levels, pick, STOPS } from "../protection/controller.ts";
import { entriesBefore, rootTerms } from "./target.ts";

/** The first entry's terms with the intent's own, over what the members before it and anyone else have changed. */
export function termsAt(intent: Intent): ChainTerms["terms"] {
  return changedBy({ ...termsBefore(intent).terms, ...stopsOfOthers(intent) }, intent);
}

/** Those stops of the order to be replaced that no intent asked for. */
function stopsOfOthers(intent: Intent): Levels {
  const placed = entriesBefore(intent).flatMap(({ record: { generations, digits } }) =>
    generations.flatMap(({ orders }) => orders.map(({ stops = {} }) => ({ stops, digits }))),
  );
  const { stops = {}, digits } = placed.at(-1) ?? {};
  const asked = (): Levels[] => intent.chain.members.map(({ record }) => onGrid(record.request as Levels, digits));
  return pick(
    stops,
    STOPS.filter((name) => stops[name] && !asked().some((levels) => carries(levels, stops, [name]))),
  );
}

/** A trailing stop makes a chain thousands long, so the members that have ended are gone through only once. */
function termsBefore({ chain, place }: Pick<Intent, "chain" | "place">): ChainTerms {
  let known: ChainTerms =
    chain.settled && chain.settled.place < place ? chain.settled : { place: 0, terms: rootTerms(chain) };
  let allEnded = true;
  for (const member of chain.members.slice(known.place + 1, place)) {
    known = after(known, member);
    allEnded &&= member.record.ending !== undefined;
    if (allEnded && known.place > (chain.settled?.place ?? 0)) chain.settled = known;
  }
  return known;
}

function after({ terms }: ChainTerms, member: Intent): ChainTerms {
  return { place: member.place, terms: changesTerms(member) ? changedBy(terms, member) : terms };
}

function changesTerms({ record: { request, ending, withdrawn, wantedUnits } }: Intent): boolean {
  return Boolean(
    request.action === "modify" ? ending?.kind === "done" || withdrawn : request.action === "replace" && wantedUnits,
  );
}

/** The first entry, and each member that was the last to set one of the terms before those still under way. */
export function termSuppliers({ members }: Chain): Set<Intent> {
  const suppliers = new Set(members.slice(0, 1));
  let last = new Map<string, Intent>();
  for (const member of members) {
    if (!member.record.ending) {
      for (const supplier of last.values()) suppliers.add(supplier);
      last = new Map();
    } else if (changesTerms(member)) {
      for (const [name, value] of Object.entries(member.record.request))
        if (value !== undefined) last.set(name, member);
    }
  }
  return new Set([...suppliers, ...last.values()]);
}

function changedBy(before: ChainTerms["terms"], { record }: Intent): ChainTerms["terms"] {
  const terms: Record<string, unknown> = { ...before };
  const changes: Record<string, unknown> = { ...record.request, action: "open" };
  // A pending order's level is not a quote to measure slippage from.
  if (changes.type === "market") terms.price = undefined;
  for (const name in changes) if (changes[name] !== undefined) terms[name] = changes[name];
  return terms as unknown as ChainTerms["terms"];
}

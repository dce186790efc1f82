import type { VenueProfile, World } from "../../simulator/world.ts";
import type { Complain } from "../files/mistake.ts";
import { quote, suggest } from "../files/near-miss.ts";
import { LIMITS } from "../limits.ts";
import { under } from "../schema/field.ts";
import type { WrittenScenario } from "../schema/scenario.ts";
import { present } from "../schema/shapes.ts";
import type { VenueSettings } from "../schema/venue.ts";
import type { Lookup } from "./names.ts";
import { planVenue } from "./venue.ts";

export interface AccountPlan extends Pick<World, "venue" | "accounts"> {
  readonly find: Lookup;
}

function namedIn({ outside = [], faults = [], expect, expectEngine }: WrittenScenario): string[] {
  const ids = [
    ...outside.map((trade) => trade?.account),
    ...faults.map((fault) => fault?.aim.account),
    ...[expect, expectEngine].flatMap((expected) => [...(expected?.accounts?.keys() ?? [])]),
  ];
  return [...new Set(present(ids))];
}

function planAccount(id: string, common: VenueSettings, own: VenueSettings, complain: Complain): VenueProfile {
  const venue = planVenue({ ...common, ...own, lagMs: { ...common.lagMs, ...own.lagMs }, accountId: id });
  if ((own.accountId ?? id) !== id) complain(["accountId"], `Its key, ${quote(id)}, is its id. Remove this.`, true);
  if (venue.timeZoneMs !== planVenue(common).timeZoneMs) {
    complain(["timeZone"], 'All accounts are on one market, with one clock. Set "timeZone" under "venue".', true);
  }
  const isMixed = own.gateway === undefined || own.idempotency === undefined;
  if (isMixed && venue.gateway === "metaapi" && venue.idempotency !== "none") {
    complain([], "MetaApi has no idempotency keys. Give this account idempotency: none, or gateway: fillproof.");
  }
  return venue;
}

/** With `accounts`, those are all that the scenario may name. Without, each that it names is like `venue`. */
export function planAccounts(written: WrittenScenario, complain: Complain): AccountPlan {
  const common: VenueSettings = written.venue ?? {};
  const listed = written.accounts;
  const ids = listed?.size ? [...new Set([...present([common.accountId]), ...listed.keys()])] : namedIn(written);
  if (ids.length > LIMITS.accounts) {
    complain(["accounts"], `There are ${ids.length} accounts, and the limit is ${LIMITS.accounts}. Use fewer.`);
  }
  const accounts = ids.map((id) => planAccount(id, common, listed?.get(id) ?? {}, under(complain, "accounts", id)));
  const known = new Set(ids);
  return {
    venue: (listed?.size && accounts[0]) || planVenue(common),
    ...(accounts.length > 0 && { accounts }),
    find: (id, here) =>
      known.has(id) ? id : void here([], `Unknown account ${quote(id)}. ${suggest(id, ids)} Add it under "accounts".`),
  };
}

/** Whether a gateway has what the engine needs, as far as reads can show. */
import { z } from "zod";
import { exchange, type Link } from "./exchange.ts";
import * as records from "./records.ts";
import { historyPath } from "./requests.ts";

/** MetaApi serves MT4 on the same routes, with other return codes and a new ticket after each partial close. */
const mt5 = z.object({ platform: z.literal("mt5", "the engine trades MT5 accounts only").nullish() });

const NEEDS: readonly (readonly [name: string, path: string, schema: z.ZodType])[] = [
  ["/account-information", "/account-information", mt5.and(records.accountInfo)],
  ["/server-time", "/server-time", records.serverTime],
  ["/positions", "/positions", z.array(records.position)],
  ["/orders", "/orders", z.array(records.order)],
  ["/history-orders/time", historyPath("/history-orders", { limit: 1 }), z.array(records.order)],
  ["/history-deals/time", historyPath("/history-deals", { limit: 1 }), z.array(records.deal)],
];

const ADVICE: Readonly<Record<number, string>> = {
  401: "check the token",
  403: "check that the token may read and trade this account",
  404: "check baseUrl and accountId, that the account is deployed, and that the gateway has this route",
};

export async function whyUnfit(link: Link): Promise<string | undefined> {
  for (const [name, path, schema] of NEEDS) {
    let unreadable: string | undefined;
    const onUnreadable = (why: string): void => {
      unreadable = why;
    };
    const answer = await exchange(link, { path, schema, onUnreadable });
    if (answer.ok) continue;
    if (unreadable) return `the answer to GET ${name} cannot be read (${link.redact(unreadable)})`;
    const status = answer.failure.kind === "http" ? answer.failure.status : 0;
    const isFinal = status >= 300 && status <= 405;
    // Anything else may pass, and more reads now could count towards a ban.
    return isFinal ? `GET ${name} got HTTP ${status}: ${ADVICE[status] ?? "check baseUrl"}` : undefined;
  }
  return undefined;
}

import { alwaysBuys } from "./always-buys.ts";
import { blindRetry } from "./blind-retry.ts";
import { closeByOpposite } from "./close-by-opposite.ts";
import { countsFillsTwice } from "./counts-fills-twice.ts";
import { dropsWhenBusy } from "./drops-when-busy.ts";
import { failedReadAsFlat } from "./failed-read-as-flat.ts";
import { firstPageOnly } from "./first-page-only.ts";
import type { FlawedBot } from "./flaw.ts";
import { ignoresRetryAfter } from "./ignores-retry-after.ts";
import { journalAfterSend } from "./journal-after-send.ts";
import { keepsLosers } from "./keeps-losers.ts";
import { lastStatusWins } from "./last-status-wins.ts";
import { neverTrades } from "./never-trades.ts";
import { newKeyEachAttempt } from "./new-key-each-attempt.ts";
import { noMagicFilter } from "./no-magic-filter.ts";
import { noStopFallback } from "./no-stop-fallback.ts";
import { oneLook } from "./one-look.ts";
import { placedAsFilled } from "./placed-as-filled.ts";
import { replaceInFull } from "./replace-in-full.ts";
import { resendInFull } from "./resend-in-full.ts";
import { skipsHistory } from "./skips-history.ts";
import { timeoutAsRejection } from "./timeout-as-rejection.ts";
import { tradesEachTick } from "./trades-each-tick.ts";
import { trustsOpenOrdersId } from "./trusts-open-orders-id.ts";
import { waitsForever } from "./waits-forever.ts";
import { wipesTakeProfit } from "./wipes-take-profit.ts";
import { wrongCodes } from "./wrong-codes.ts";

/** By the name that follows `flawed/`. */
export const FLAWED_BOTS: Readonly<Record<string, FlawedBot>> = {
  "blind-retry": blindRetry,
  "new-key-each-attempt": newKeyEachAttempt,
  "wrong-codes": wrongCodes,
  "timeout-as-rejection": timeoutAsRejection,
  "one-look": oneLook,
  "skips-history": skipsHistory,
  "failed-read-as-flat": failedReadAsFlat,
  "first-page-only": firstPageOnly,
  "trusts-open-orders-id": trustsOpenOrdersId,
  "journal-after-send": journalAfterSend,
  "counts-fills-twice": countsFillsTwice,
  "last-status-wins": lastStatusWins,
  "replace-in-full": replaceInFull,
  "resend-in-full": resendInFull,
  "close-by-opposite": closeByOpposite,
  "no-magic-filter": noMagicFilter,
  "ignores-retry-after": ignoresRetryAfter,
  "placed-as-filled": placedAsFilled,
  "trades-each-tick": tradesEachTick,
  "no-stop-fallback": noStopFallback,
  "wipes-take-profit": wipesTakeProfit,
  "keeps-losers": keepsLosers,
  "drops-when-busy": dropsWhenBusy,
  "waits-forever": waitsForever,
  "always-buys": alwaysBuys,
  "never-trades": neverTrades,
};

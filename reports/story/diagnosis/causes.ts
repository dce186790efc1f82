/** The mistakes that a history can point to. Their names appear in `report.json` as a cell's `cause`. */

import type { Routine } from "../narrate.ts";

export interface Cause {
  readonly title: string;
  readonly remedy: string;
  /** Kinds of routine row that show this mistake, and so are not folded away. */
  readonly telling?: readonly Routine[];
}

const PROOF =
  "Resend only once the venue's settling time has passed and full reads of orders, then history, show no trace. If it promises none, keep looking and escalate.";

export const CAUSES = {
  "blind-retry": {
    title: "Blind retry",
    remedy:
      "Treat silence, a reset, a 5xx, 10012 and 10031 as unknown, not as failed. Look for the order in orders, history and deals, and escalate rather than resend.",
  },
  "new-key": {
    title: "A new key for each attempt",
    remedy: "Derive the key from the signal, and resend with the same key and body until the outcome is certain.",
  },
  "ignored-key": {
    title: "A key that the venue ignores",
    remedy:
      "MT5 has no idempotency keys, so look for the order before any resend. If your gateway does keep them, say so with venue: { idempotency: keyed } in the config.",
  },
  "unheeded-reply": {
    title: "A retry after a slow acceptance",
    remedy:
      "The bot's own timeout stops the waiting, not the order: look for it before any resend. 10008 and 10009 both mean accepted.",
  },
  "expired-key": {
    title: "A replay under an expired key",
    remedy: "Replay only within half of the key's lifetime. After that, reconcile as if the venue had no keys.",
  },
  "open-orders-id": {
    title: "Trusting an open-orders id",
    remedy: "An id that guards only open orders is no idempotency key. Reconcile from history before any resend.",
  },
  "wrong-codes": {
    title: "A return code misread",
    remedy:
      "Check the bot's table of return codes. 10008, 10009 and 10010 mean accepted; 10006 and 10030 are final refusals; timeout is 10012, too many requests 10024, and no connection 10031.",
  },
  "timeout-as-rejection": {
    title: "A timeout taken as a rejection",
    remedy: "Report the outcome as unknown, and keep reading orders, history and deals until the broker shows it.",
  },
  "refusal-for-all": {
    title: "A resend's refusal taken for the whole intent",
    remedy:
      "A refusal speaks for that request alone. Once an attempt is unknown, the intent stays unknown until the broker's records show what became of it.",
  },
  "one-look": {
    title: "One look at positions before resending",
    remedy: `Positions lag fills and never show a resting order, so "not there" proves nothing. ${PROOF}`,
    telling: ["read"],
  },
  "no-history": {
    title: "A guard that does not read history",
    remedy: `A filled order leaves the active list before its position shows, and a position can close. ${PROOF}`,
    telling: ["read"],
  },
  "failed-read": {
    title: "A failed read taken as flat",
    remedy:
      "Tell an error from an empty list (in Python, None from an empty tuple). After an error, read again: never send.",
  },
  "first-page": {
    title: "Only the first page was read",
    remedy: "Keep reading, with a rising offset, until a page comes back empty. A short page is not the last.",
  },
  "absence-as-proof": { title: "Not found taken as not sent", remedy: `Every list can lag. ${PROOF}` },
  "list-over-reply": {
    title: "A list trusted over the broker's reply",
    remedy:
      "Lists lag and can come back empty. Remember each order that the broker accepted, and count it as held until history shows that it ended or was closed.",
    telling: ["read"],
  },
  "unrecognised-order": {
    title: "The order was shown but not recognised",
    remedy: "Brokers cut and rewrite comments. Count any unexplained order of that symbol and side as possibly yours.",
    telling: ["read"],
  },
  "journal-after-send": {
    title: "A blind resend after a crash",
    remedy:
      "Write the intent to disk, and sync it, before sending. After a restart, reconcile it before sending anything.",
  },
  "repeated-signal": {
    title: "A repeated signal taken as new",
    remedy: "Record each signal's id before sending, and let a repeat join the first, even while that is in flight.",
  },
  "resent-after-5xx": {
    title: "A 5xx that made the sender try again",
    remedy:
      "The sender repeats a message that gets a 5xx, and the first order may have filled. Record each signal's id before sending, and never trade an id twice.",
  },
  "full-resend": {
    title: "A full resend after a partial fill",
    remedy:
      "10010 means that part filled: it is no error to retry. Top up only the remainder, taken from the finished order.",
  },
  "wrong-remainder": {
    title: "A top-up of the wrong size",
    remedy:
      "Wait until the earlier order is finished, and take its filled volume from its own record, not from deals or positions.",
    telling: ["read"],
  },
  "replace-without-subtracting": {
    title: "A replacement that does not subtract what filled",
    remedy: "After the cancel, read the old order's final record and place only the new total less what it filled.",
  },
  "replace-before-cancel": {
    title: "A replacement sent before the cancel was certain",
    remedy: "Place the new order only once history shows the old one cancelled or filled.",
  },
  "oversized-order": {
    title: "An order larger than its signal",
    remedy: "Check the bot's sizing and rounding. Round down to the symbol's volume step, never up to its minimum.",
  },
  "wrong-order": {
    title: "An order for the wrong side or symbol",
    remedy: "Check how a signal becomes a request. MT5's buy is 0, so an order type that is never set is a buy.",
  },
  "no-orders": {
    title: "The bot sent nothing",
    remedy: "Check that it acts on signals, and that it calls the simulated broker and not another address.",
  },
  "opposite-close": {
    title: "A close by an opposite order",
    remedy: "Close by naming the position's ticket. Such a request cannot open a position or cross zero.",
  },
  "repeated-close": {
    title: "A partial close sent twice",
    remedy: "A partial close is not safe to repeat. After an unknown outcome, find its order in history first.",
  },
  "fills-counted-twice": {
    title: "Fills counted twice",
    remedy: "Book each deal once, by its ticket, however often and by whatever route it is reported.",
    telling: ["event"],
  },
  "last-status-wins": {
    title: "The last status wins",
    remedy: "Events come in any order. Never move an order out of a finished state, or lower its filled volume.",
    telling: ["event"],
  },
  "placed-as-filled": {
    title: "Accepted taken as filled",
    remedy: "10008 only says that the order was taken. Report it as working until a deal or a finished order shows.",
  },
  "partial-as-filled": {
    title: "A partial fill taken as a full one",
    remedy: "After 10010, report the volume that filled. Where the reply has none, read it from the finished order.",
  },
  "assumed-success": {
    title: "Success assumed",
    remedy: "Check the return code, not only that a reply came: a gateway answers HTTP 200 to a refusal too.",
  },
  "missed-fill": {
    title: "A fill that the bot did not book",
    remedy:
      "Read deals and positions from the broker regularly. Stops, people and resting orders trade without a reply.",
  },
  "ignored-retry-after": {
    title: "Retry-After ignored",
    remedy: "Pause all sending, not only the refused request, until the time that the venue gave.",
  },
  "retry-storm": {
    title: "Retries without a limit",
    remedy: "Cap the attempts, back off between them, then escalate.",
  },
  "unprotected-position": {
    title: "A position left without its stop",
    remedy:
      "Check that the stop was set. If it was refused or is unknown, retry it, then escalate or close the position.",
  },
  "ignored-signal": {
    title: "A signal passed over in silence",
    remedy:
      'Look for a filter, a full queue or an early return on its way. A signal that the bot will not act on must be claimed { status: "not-sent" }, or throw; a service answers it with a 4xx.',
  },
  "silent-loss": {
    title: "A lost request that nobody hears of",
    remedy:
      'After an unclear answer, look at the broker for what came of it. If that cannot be told, claim { status: "unknown" } or throw (a service answers with a 4xx), so that a person looks.',
  },
  "unfinished-signal": {
    title: "Less sent than the signal asked",
    remedy:
      "Check the bot's sizing, and that it goes through every order and position of the target. Claim what was done.",
  },
  "malformed-exit": {
    title: "A close or cancel that the broker cannot take",
    remedy:
      "Build it as carefully as an entry: a filling mode that the symbol allows, a volume on its step, and the ticket that the list shows now.",
  },
  "unsent-level": {
    title: "A level that was never sent",
    remedy: "Check how a signal's price, sl and tp become a request, and round them only to the symbol's digits.",
  },
  "wiped-level": {
    title: "A level undone by a later request",
    remedy:
      "A modify sets every level, and removes a stop that it leaves out; so does an order that adds to a netting position. Send the levels to keep along with the one to change.",
  },
  "late-modify": {
    title: "An old modify that landed last",
    remedy:
      "A modify that got no clear answer may still arrive. Until it no longer can, read the levels back and set them again, or escalate.",
  },
  "no-timeout": {
    title: "No timeout on a request",
    remedy: "Bound every call. When the time is up the outcome is unknown: reconcile, or claim unknown.",
    telling: ["lookup"],
  },
  "no-escalation": {
    title: "Waiting without telling anyone",
    remedy:
      "Some outcomes can never be proven. After a deadline, claim unknown so that a person looks, and keep reconciling.",
  },
  "state-in-memory": {
    title: "What it had done was kept only in memory",
    remedy:
      "Write each order to disk before sending it, or work out at the start, from positions and history, what is held and what was done.",
  },
  "untracked-order": {
    title: "An unclear order taken as failed, and forgotten",
    remedy:
      "After 10012, 10031, 10008 or no result, the order may stand. Look after whatever the broker's lists show under your magic number, not only what was confirmed.",
  },
  "unchecked-request": {
    title: "A close, cancel or stop that was never checked",
    remedy: "These are safe to repeat by ticket. Keep at it until the broker's lists show that it has taken effect.",
  },
  "no-reconnect": {
    title: "No new start after the terminal restarted",
    remedy: "When a call gives None, call initialize() again until it succeeds, and then read positions anew.",
  },
  "not-its-own": {
    title: "Another trader's position or order taken for its own",
    remedy:
      "Lists show everyone's trades. Keep the tickets of your own, or filter by magic number and symbol, and on a netting account close only the volume that you opened.",
  },
  "wrong-account": {
    title: "A ticket used on the wrong account",
    remedy: "A ticket means something on one account only. Store the account with it, and send the request there.",
  },
  "two-copies": {
    title: "Two copies, each as if it were alone",
    remedy:
      "Take a lock that goes with the process before reading any state, and keep it until the last request has been answered. Or claim each signal in one atomic write.",
  },
  "stale-copy": {
    title: "An old copy that woke up",
    remedy:
      "A lease can run out between the check and the send. Use a lock that a frozen process keeps, and never take over an order that another copy has begun: look for it, or escalate.",
  },
  "missed-copy-close": {
    title: "A copy that outlived its original",
    remedy:
      "On each round, close by ticket every copy whose original is gone from a list that was read successfully, until the list shows it closed.",
  },
  "early-copy-close": {
    title: "A copy closed while its original was open",
    remedy:
      "Skip the round when the leader's list is None or its terminal is not connected. Close a copy only on a list that was read successfully.",
  },
  "unchecked-none": {
    title: "A None used as if it were a result",
    remedy:
      "MetaTrader5 gives None when it cannot reach the terminal, so test for that first. After a read, skip the round. After order_send, the order may have executed: look for it before sending again.",
  },
  "bot-error": { title: "An error in the bot", remedy: "Mend the error. The viewer shows its stack." },
  "venue-lied": {
    title: "The venue broke a promise",
    remedy:
      "No client can avoid all harm here. Compare the bot's books with the broker's, and stop adding risk when they differ.",
  },
} as const satisfies Record<string, Cause>;

export type CauseName = keyof typeof CAUSES;

/** A cause, and what in this history points to it. */
export interface Lead {
  readonly name: CauseName;
  readonly account: string;
}

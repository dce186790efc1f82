/** Whose row it is, in a run with several accounts or several copies of the bot. */
import type { EventOf, History, HistoryEvent } from "../../simulator/history.ts";

/** MetaApi's ids are 36 characters long, which would be half of a row. */
const ID_CHARACTERS = 10;

const OF_AN_ACCOUNT = [
  "request",
  "reply",
  "read",
  "read-reply",
  "news",
  "execution",
  "order",
  "deal",
  "position",
  "outside",
];
const OF_A_COPY = [
  ...["signal", "return", "claim", "exception", "note", "output", "crash", "restart", "copy", "exit", "died", "belief"],
  ...["request", "reply", "read", "read-reply"],
];

export function isOfAnAccount({ type }: HistoryEvent): boolean {
  return OF_AN_ACCOUNT.includes(type);
}

export class Actors {
  /** By what their events have as `account`. */
  readonly accounts = new Map<string | undefined, EventOf<"account">>();
  readonly #short = new Map<string | undefined, string>();
  readonly #marks = new Map<number | undefined, string | undefined>();
  readonly #hasAccounts: boolean;
  readonly #hasCopies: boolean;

  constructor(history: History) {
    for (const event of history) {
      if (event.type === "account") this.accounts.set(event.account, event);
      else if (event.type === "request" || event.type === "read") this.#marks.set(event.request, event.account);
    }
    const ids = [...this.accounts.values()].map(({ id }) => id);
    const areApart = new Set(ids.map((id) => id.slice(0, ID_CHARACTERS - 2))).size === ids.length;
    for (const [mark, { id }] of this.accounts) {
      this.#short.set(mark, areApart && id.length > ID_CHARACTERS ? `${id.slice(0, ID_CHARACTERS - 2)}…` : id);
    }
    this.#hasAccounts = new Set(history.filter(isOfAnAccount).map(({ account }) => account)).size > 1;
    this.#hasCopies = history.some(({ copy }) => copy !== undefined);
  }

  /** Such as `copy 2`, `222` or `copy 2, 222`. Undefined where there is only one of each. */
  of(event: HistoryEvent): string | undefined {
    const copy = this.#hasCopies && OF_A_COPY.includes(event.type) && `copy ${event.copy ?? 1}`;
    const isOfRequest = event.type === "fault" && this.#marks.has(event.request);
    const mark = isOfRequest ? this.#marks.get(event.request) : event.account;
    const account = this.#hasAccounts && (isOfRequest || isOfAnAccount(event)) && this.#short.get(mark);
    return [copy, account].filter(Boolean).join(", ") || undefined;
  }
}

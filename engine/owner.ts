import type { Journal } from "./ports/index.ts";
import { ConfigError } from "./settings.ts";

const OWNER_KEY = "owner";
/** The shape of the engine's records. */
const VERSION = 1;

interface Owner {
  readonly version: number;
  readonly account: string;
}

/** Binds a journal to its account. A demo account's queue must not be sent to a live one, nor its tickets closed there. */
export function claimJournal(journal: Journal, stored: ReadonlyMap<string, unknown>, account: string): void {
  const owner = stored.get(OWNER_KEY) as Owner | undefined;
  if (!owner) {
    journal.put(OWNER_KEY, { version: VERSION, account } satisfies Owner);
  } else if (owner.version !== VERSION) {
    throw new ConfigError(
      `The journal holds records of version ${owner.version}, and this engine reads ${VERSION}. Upgrade fillproof.`,
    );
  } else if (owner.account !== account) {
    throw new ConfigError(
      `The journal belongs to account ${owner.account}, and the venue is account ${account}. Give each account its own journal.`,
    );
  }
}

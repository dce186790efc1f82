import { damaged } from "./journal-error.ts";
import { fromVersion1 } from "./migrate.ts";
import type { Journal } from "./ports/index.ts";
import { ConfigError } from "./settings.ts";

const OWNER_KEY = "owner";
/** The shape of the engine's records. */
const VERSION = 2;

interface Owner {
  readonly version: number;
  readonly account: string;
}

export interface LoadedJournal {
  readonly stored: ReadonlyMap<string, unknown>;
  /** No engine has used it, or all that one wrote is lost. */
  readonly isNew: boolean;
}

/** Loads a journal, brings it up to date and binds it to its account. A demo account's queue must not be sent to a live one, nor its tickets closed there. */
export async function loadJournal(journal: Journal, account: string): Promise<LoadedJournal> {
  const stored = await journal.load();
  const owner = stored.get(OWNER_KEY) as Owner | undefined;
  if (owner && owner.version !== VERSION && owner.version !== 1) {
    throw new ConfigError(
      `The journal holds records of version ${owner.version}, and this engine reads ${VERSION}. Upgrade fillproof.`,
    );
  }
  if (owner && owner.account !== account) {
    throw new ConfigError(
      `The journal belongs to account ${owner.account}, and the venue is account ${account}. Give each account its own journal.`,
    );
  }
  if (owner?.version === VERSION) return { stored, isNew: false };
  // One sync takes all of these or none, so a crash cannot leave the journal between two versions.
  const changes = owner ? migrated(stored) : new Map<string, unknown>();
  for (const [key, value] of changes.set(OWNER_KEY, { version: VERSION, account } satisfies Owner)) {
    journal.put(key, value);
    stored.set(key, value);
  }
  return { stored, isNew: !owner };
}

function migrated(stored: ReadonlyMap<string, unknown>): Map<string, unknown> {
  try {
    return fromVersion1(stored);
  } catch (cause) {
    throw damaged("The journal", `a record of version 1 cannot be read (${(cause as Error).message})`, cause);
  }
}

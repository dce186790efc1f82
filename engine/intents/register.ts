import type { Clock, Journal } from "../ports/index.ts";
import { Chain, Intent } from "./intent.ts";
import type { IntentRecord } from "./record.ts";

export const INTENT_PREFIX = "intent/";

/** Every intent by its id, in memory and in the journal. */
export class Register {
  private readonly intents = new Map<string, Intent>();
  /** Those that have not ended. */
  readonly live = new Set<Intent>();
  /** For the one-position guard: chains that may hold a position, by symbol and magic number. */
  readonly holders = new Map<string, Set<Chain>>();

  constructor(
    private readonly journal: Pick<Journal, "put" | "remove">,
    private readonly clock: Clock,
  ) {}

  get(id: string): Intent | undefined {
    return this.intents.get(id);
  }

  all(): Iterable<Intent> {
    return this.intents.values();
  }

  /** Takes in a new record, or one from the journal whose target came before it. */
  add(record: IntentRecord): Intent {
    const { request } = record;
    const chain = request.action === "open" ? new Chain() : this.intents.get(record.root ?? request.target)?.chain;
    if (!chain) throw new Error("its target is missing");
    // A wall clock that has gone back hides the record's age, so any time to live is taken to have run out.
    const ageMs = this.clock.wallMs() - record.wallMs;
    const intent = new Intent(record, chain, this.clock.monotonicMs() - (ageMs < 0 ? Number.MAX_SAFE_INTEGER : ageMs));
    this.intents.set(request.id, intent);
    if (!record.ending) this.live.add(intent);
    return intent;
  }

  store(intent: Intent): void {
    this.journal.put(INTENT_PREFIX + intent.id, intent.record);
  }

  remove(intent: Intent): void {
    this.intents.delete(intent.id);
    this.journal.remove(INTENT_PREFIX + intent.id);
  }
}

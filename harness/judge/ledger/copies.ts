import type { ClaimRecord, Intent, Ledger } from "./ledger.ts";

/** What must be kept apart for each copy of a bot. All else is one bot's doing, whichever copy did it. */
export class Copies {
  private readonly lives = new Map<number, number>();
  private readonly calls = new Map<number, Map<Intent, number>>();

  constructor(private readonly ledger: Ledger) {}

  lifeOf(copy = 1): number {
    return this.lives.get(copy) ?? 0;
  }

  onUp(copy = 1): void {
    this.lives.set(copy, this.ledger.lives.length - 1);
  }

  /** Its calls end with it. They come again only if it is started again and is not left waiting for another copy. */
  onDown(copy = 1): void {
    for (const [intent, count] of this.calls.get(copy) ?? []) intent.calls -= count;
    this.calls.delete(copy);
  }

  addCall(intent: Intent, copy: number | undefined, change: number): void {
    const calls = this.calls.get(copy ?? 1) ?? new Map<Intent, number>();
    this.calls.set(copy ?? 1, calls.set(intent, (calls.get(intent) ?? 0) + change));
    intent.calls += change;
  }

  /** A copy that left a signal to another may say that it sent nothing, or does not know. The other's word counts. */
  dropBystandersClaims(): void {
    for (const intent of this.ledger.intents) {
      const senders = new Set(intent.attempts.map(({ event }) => event.copy));
      const isSenders = ({ copy }: ClaimRecord): boolean => senders.has(copy);
      const lastWord = intent.claims.findLast(isSenders);
      if (!lastWord) continue;
      // After a sender that went down in doubt, it is for the copy that takes over to say how things ended.
      const isLeftOpen = lastWord.claim.status === "unknown" || lastWord.claim.status === "working";
      const counts = ({ claim: { status }, seq }: ClaimRecord): boolean =>
        status === "filled" || status === "done" || (isLeftOpen && seq > lastWord.seq && status !== "not-sent");
      intent.claims = intent.claims.filter((record) => isSenders(record) || counts(record));
    }
  }
}

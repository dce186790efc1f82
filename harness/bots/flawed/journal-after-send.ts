import { ReferenceBot } from "../reference/bot.ts";
import { flaw } from "./flaw.ts";

class JournalAfterSend extends ReferenceBot {
  /** After a crash in between, the signal comes again and nothing says that its order has left. */
  protected override async writeAhead(): Promise<void> {}
}

export const journalAfterSend = flaw("Writes an order to its journal only once it has the answer.", JournalAfterSend);

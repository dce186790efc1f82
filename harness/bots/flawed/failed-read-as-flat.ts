import { ReferenceBot } from "../reference/bot.ts";
import type { Read } from "../reference/reader.ts";
import { flaw } from "./flaw.ts";

class FailedReadAsFlat extends ReferenceBot {
  /** The link that lost the order's reply is the very one that fails this read. */
  protected override async list<Row>(read: Read<Row>): Promise<readonly Row[]> {
    return (await super.list(read)) ?? [];
  }
}

export const failedReadAsFlat = flaw("Takes a read that failed for a list with nothing in it.", FailedReadAsFlat);

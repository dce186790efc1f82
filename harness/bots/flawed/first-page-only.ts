import { ReferenceBot } from "../reference/bot.ts";
import type { Read } from "../reference/reader.ts";
import { flaw } from "./flaw.ts";

class FirstPageOnly extends ReferenceBot {
  /** Lists are oldest first, so the order it is looking for is the first to fall off the page. */
  protected override async list<Row>(read: Read<Row>): Promise<readonly Row[] | undefined> {
    const page = await this.call(read({}));
    return page.ok ? page.value : undefined;
  }
}

export const firstPageOnly = flaw("Reads only the first page of each list.", FirstPageOnly);

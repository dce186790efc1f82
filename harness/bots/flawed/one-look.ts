import { ReferenceBot } from "../reference/bot.ts";
import type { Result, Send } from "../reference/job.ts";
import { flaw } from "./flaw.ts";

class OneLook extends ReferenceBot {
  /** The order may still be on its way, and a position can show seconds after its deal. */
  protected override async investigate({ request }: Send): Promise<Result | "absent"> {
    const positions = await this.poll(() => this.list((page) => this.context.venue.positions(page)));
    const position = positions.find(({ magic }) => magic === request.magic);
    return position ? { filled: position.volume, ended: true } : "absent";
  }
}

export const oneLook = flaw("Looks once at its positions, and sends again if the order is not there.", OneLook);

/** The bundled order engine as it is shipped for real use: over its HTTP adapter. */
import { HttpVenue } from "../../engine/adapters/http-venue.ts";
import type { Bot, BotContext } from "../run/bot.ts";
import { startEngineBot } from "./engine.ts";

export { supports } from "./engine.ts";

export default function httpEngineBot(context: BotContext): Promise<Bot> {
  return startEngineBot(context, new HttpVenue({ ...context.http, clock: context.clock }));
}

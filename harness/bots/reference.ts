import { type BotFactory, CAPABILITIES } from "../run/bot.ts";
import { ReferenceBot } from "./reference/bot.ts";

export const supports = CAPABILITIES;

const start: BotFactory = (context) => new ReferenceBot(context).recover();
export default start;

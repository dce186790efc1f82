import { InputError } from "../../scenarios/input-error.ts";
import { type BotModule, CAPABILITIES, type Capability } from "../run/bot.ts";

/** Checks what a bot declares it can take. `where` names the bot or flag in the error. */
export function readSupports(supports: unknown, where: string): readonly Capability[] {
  if (supports === undefined || supports === null) return ["market"];
  if (Array.isArray(supports) && supports.length > 0 && supports.every((name) => CAPABILITIES.includes(name))) {
    return supports;
  }
  throw new InputError(
    `${where}: supports is ${JSON.stringify(supports)}, but must list some of ${CAPABILITIES.join(", ")}`,
  );
}

/** Checks the exports of a bot's file. */
export function readBotModule(exports: Readonly<Record<string, unknown>>, file: string): Required<BotModule> {
  // A module compiled to CommonJS arrives with its whole `exports` object as the default.
  const inner = exports.default;
  const module = typeof inner === "object" && inner !== null ? (inner as Record<string, unknown>) : exports;
  if (typeof module.default !== "function") {
    throw new InputError(
      `${file} must export a default function that starts the bot: export default (ctx) => ({ onSignal(signal) { ... } })`,
    );
  }
  return { default: module.default as BotModule["default"], supports: readSupports(module.supports, file) };
}

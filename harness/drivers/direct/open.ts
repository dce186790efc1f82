import { pathToFileURL } from "node:url";
import { InputError } from "../../../scenarios/input-error.ts";
import { loadBundledBot } from "../../bots/bundled.ts";
import type { BotModule } from "../../run/bot.ts";
import { readError } from "../../run/bot-answers.ts";
import type { BotSpec, Driver } from "../../run/driver.ts";
import { readBotModule } from "../bot-module.ts";
import { directDriver } from "./driver.ts";

async function importBot(file: string): Promise<BotModule> {
  const { tsImport } = await import("tsx/esm/api");
  const exports = await tsImport(pathToFileURL(file).href, import.meta.url).catch((error: unknown) => {
    throw new InputError(`${file} could not be loaded: ${readError(error).message}`);
  });
  return readBotModule(exports, file);
}

export async function openDirectDriver(spec: BotSpec): Promise<Driver> {
  const bundled = await loadBundledBot(spec.bot);
  const module = bundled ?? (await importBot(spec.bot));
  return directDriver(
    { default: module.default, supports: spec.supports ?? module.supports },
    { isEngine: spec.bot === "engine", isBundled: bundled !== undefined },
  );
}

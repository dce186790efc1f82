import { readFileSync, statSync } from "node:fs";
import type { RequestHandler } from "msw";
import { InputError } from "../../../../scenarios/input-error.ts";
import { loadBundledBot } from "../../../bots/bundled.ts";
import type { BotModule } from "../../../run/bot.ts";
import type { BotSpec } from "../../../run/driver.ts";
import { readBotModule } from "../../bot-module.ts";
import type { BotProcess } from "../bot-process.ts";
import type { RunSetup } from "../run.ts";
import { type Bundle, bundleFile } from "./bundle.ts";
import { type Exports, evaluator } from "./evaluate.ts";

/** A bot and the user's stubs, compiled but not yet run. */
export interface BotSource extends Pick<RunSetup, "loadBot" | "loadStubs"> {
  readonly bundles: readonly Bundle[];
  /** False for a file that exports nothing by default, and so need not be run to know that it is a program. */
  readonly mayBeModule: boolean;
}

const MAY_EXPORT_DEFAULT =
  /\bexport\s+default\b|\bexport\s*(=|\{[^}]*\bdefault\b)|\bmodule\.exports\s*=|\bexports(\.|\[["']|,\s*["'])default\b/;

function readStubs({ default: stubs }: Exports, file: string): RequestHandler[] {
  if (Array.isArray(stubs) && stubs.every((stub) => stub?.kind === "request")) return stubs;
  throw new InputError(
    `${file} must export a default array of msw request handlers: export default [http.post("https://...", () => ...)]`,
  );
}

/** An app of Express, Connect or Koa is a function too, but is no bot's start. */
function readIfBot(exports: Exports, file: string, bot: BotProcess): BotModule | undefined {
  const start = (exports.default as Exports | null | undefined)?.default ?? exports.default;
  const isBot = !bot.argv && typeof start === "function" && !("listen" in start);
  return isBot ? readBotModule(exports, file) : undefined;
}

export async function prepareSource(spec: BotSpec): Promise<BotSource> {
  const bundles: Bundle[] = [];

  async function compile<T>(
    file: string,
    read: (exports: Exports, file: string, bot: BotProcess) => T,
  ): Promise<(bot: BotProcess) => Promise<T>> {
    if (!statSync(file, { throwIfNoEntry: false })?.isFile()) throw new InputError(`There is no file ${file}`);
    const bundle = await bundleFile(file);
    bundles.push(bundle);
    const evaluate = evaluator(bundle);
    return async (bot) => read(await evaluate(bot), file, bot);
  }

  const bundled = await loadBundledBot(spec.bot);
  return {
    loadBot: bundled ? async () => bundled : await compile(spec.bot, readIfBot),
    loadStubs: spec.handlers === undefined ? async () => [] : await compile(spec.handlers, readStubs),
    bundles,
    mayBeModule: bundled !== undefined || MAY_EXPORT_DEFAULT.test(readFileSync(spec.bot, "utf8")),
  };
}

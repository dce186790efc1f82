import { runInThisContext } from "node:vm";
import type { BotProcess } from "../bot-process.ts";
import type { Bundle } from "./bundle.ts";
import type { Require } from "./common-js.ts";
import { memoize } from "./memoize.ts";
import { forNewLife } from "./shared-packages.ts";

export type Exports = Readonly<Record<string, unknown>>;

/** What the bundle's code calls `$host`. */
interface Host {
  exports?: Exports;
  readonly meta: object;
  readonly isMain: boolean;
  readonly required: Require;
  imported(id: string): unknown;
}

/** The name of the bundle in raw stack traces. It is a path, since some packages resolve names from their caller's. */
export function scriptName(bundle: Bundle): string {
  return `${bundle.file}.bundle`;
}

/** Gives a function that runs the bundle's modules afresh and returns the file's exports. */
export function evaluator(bundle: Bundle): (bot: BotProcess) => Promise<Exports> {
  const evaluate = runInThisContext(
    `(async ($host, require) => {${bundle.strict ? '"use strict";' : ""}\n${bundle.code}\n})`,
    {
      filename: scriptName(bundle),
      lineOffset: -1,
    },
  ) as (host: Host, require: Require) => Promise<void>;
  const shared = new Map<string, PromiseSettledResult<unknown>>();

  function imported(id: string): unknown {
    const loaded = shared.get(id);
    if (loaded?.status === "rejected") throw loaded.reason;
    return forNewLife(loaded?.value);
  }

  return async (bot) => {
    for (const id of bundle.imports) {
      if (shared.has(id)) continue;
      // A package that fails must fail where the bot imports it, which may be inside a `try`.
      const [loaded] = await Promise.allSettled([bot.job(() => import(id.replace(/#$/, "")))]);
      shared.set(id, loaded);
    }
    const require = bundle.commonJs.begin(bundle.file);
    const host: Host = {
      meta: {},
      isMain: bot.argv?.[1] === bundle.file,
      required: require,
      imported: memoize(imported),
    };
    await evaluate(host, require);
    return host.exports ?? {};
  };
}

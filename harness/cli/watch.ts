import { once } from "node:events";
import { existsSync } from "node:fs";
import { basename, dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { watch } from "chokidar";
import { showError } from "./errors.ts";
import type { Flags } from "./flags.ts";
import { outFolder, readSettings } from "./settings.ts";
import { print } from "./terminal.ts";

const SOURCE = /\.(ya?ml|json|csv|tsv|txt|ini|toml|[cm]?[jt]s|py|go|rb|rs|java|cs|sh)$/i;
const NOT_SOURCES = /^(node_modules|__pycache__|\..+)$/;
/** An editor's save is often several writes. */
const QUIET_MS = 100;

/** Runs again after each save, until interrupted. A mistake in a file is shown, and the watch goes on. */
export async function watchAndRun(
  targets: readonly string[],
  flags: Flags,
  run: () => Promise<number>,
  interrupt: AbortSignal,
): Promise<number> {
  const { config, bot } = await readSettings(flags);
  const out = resolve(outFolder(flags, config));
  const named = [...targets, ...(config.packs ?? []), flags.config, bot.file && dirname(bot.file), bot.spec.handlers];
  const roots = [".", ...named].flatMap((path) => (path && existsSync(path) ? resolve(path) : []));
  const watcher = watch(roots, {
    ignoreInitial: true,
    ignored: (path, stats) =>
      !roots.includes(path) &&
      (path === out ||
        NOT_SOURCES.test(basename(path)) ||
        (stats?.isFile() ? !SOURCE.test(path) : existsSync(join(path, "pyvenv.cfg")))),
  });
  let saved = false;
  watcher.on("all", (event) => {
    saved ||= !event.endsWith("Dir");
  });
  try {
    await once(watcher, "ready");
    for (;;) {
      saved = false;
      const exitCode = await run().catch(showError);
      if (!interrupt.aborted) print("\nWatching for changes. Ctrl-C ends.");
      while (!saved && !interrupt.aborted) await sleep(QUIET_MS);
      if (interrupt.aborted) return exitCode;
      await sleep(QUIET_MS);
      if (process.stdout.isTTY) console.clear();
    }
  } finally {
    await watcher.close();
  }
}

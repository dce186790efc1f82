/** The reference bot with each of Stryker's mutants behind a switch, so that all can be tried in one process. */
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Instrumenter } from "@stryker-mutator/instrumenter";
import { build } from "esbuild";
import type { BotModule } from "../../harness/run/bot.ts";
import { packagePath } from "../../scenarios/package-path.ts";

export interface Mutant {
  readonly id: string;
  /** Such as `sender.ts:40: retries > 0 → true`. */
  readonly description: string;
}

/** The global through which instrumented code is steered. */
interface Switchboard {
  activeMutant?: string;
  /** Past `hitLimit` the active mutant throws, which ends a loop that never yields. */
  hitCount?: number;
  hitLimit?: number;
  mutantCoverage?: { static: Record<string, number> };
}

export const switchboard: Switchboard = {};

const QUIET = { info() {}, debug() {}, warn() {}, isInfoEnabled: () => false, isDebugEnabled: () => false };

export async function instrumentReference(): Promise<{ mutants: Mutant[]; load(mutant?: Mutant): BotModule }> {
  Object.assign(globalThis, { __stryker__: switchboard });
  const folder = packagePath("harness", "bots", "reference");
  const sources = readdirSync(folder).map((name) => {
    const path = join(folder, name);
    return { name: path, content: readFileSync(path, "utf8"), mutate: true };
  });
  const instrumenter = new Instrumenter(QUIET as unknown as ConstructorParameters<typeof Instrumenter>[0]);
  const result = await instrumenter.instrument(sources, { plugins: null, excludedMutations: [], ignorers: [] });
  const { outputFiles } = await build({
    entryPoints: [packagePath("harness", "bots", "reference.ts")],
    bundle: true,
    write: false,
    format: "iife",
    globalName: "bot",
    plugins: [
      {
        name: "mutants",
        setup: (bundler) =>
          bundler.onLoad({ filter: /\.ts$/ }, ({ path }) => {
            const contents = result.files.find(({ name }) => name === path)?.content;
            return contents === undefined ? undefined : { contents, loader: "ts" };
          }),
      },
    ],
  });
  const evaluate = new Function(`${outputFiles[0]?.text}; return bot;`) as () => BotModule;
  const brief = (text = ""): string => text.replace(/\s+/g, " ").slice(0, 70);
  return {
    mutants: result.mutants.map(({ id, fileName, location: { start, end }, replacement }) => {
      const line = sources.find(({ name }) => name === fileName)?.content.split("\n")[start.line];
      const original = line?.slice(start.column, end.line === start.line ? end.column : undefined);
      return { id, description: `${basename(fileName)}:${start.line + 1}: ${brief(original)} → ${brief(replacement)}` };
    }),
    load(mutant) {
      // Evaluated anew, since a mutant may be in a constant.
      switchboard.activeMutant = mutant?.id;
      return evaluate();
    },
  };
}

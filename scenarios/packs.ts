import { readdirSync } from "node:fs";
import { packagePath } from "./package-path.ts";

export interface Pack {
  readonly name: string;
  readonly description: string;
  readonly inDefaultRun: boolean;
}

/** In the order in which they run. */
const DESCRIPTIONS: Readonly<Record<string, string>> = {
  core: "Link and broker faults across order flows and kinds of venue.",
  answers: "Every operation against every answer that it can get, derived from a table.",
  reads: "Lists that lag, fail, come back empty or are cut short.",
  events: "Trade events that repeat, go missing or come out of order.",
  lifecycle: "Closes, stops, modifies, cancel races and top-ups.",
  limits: "Rate limits, bans, margin, volumes and trading hours.",
  restarts: "Crashes of the bot and restarts of the terminal.",
  others: "Other traders on the same account, and positions that lose their tags.",
  incidents: "Sequences modelled on public reports of orders gone wrong.",
  finds: "Failures that search found in the engine, kept so that they stay mended.",
  scripts: "For bots that decide for themselves when to trade.",
  deploys: "Two copies of the bot at once: an overlap, a slow shutdown, and an old copy that wakes up.",
  soak: "A trading week of reconnects, maintenance and session edges.",
};
/** The one pack that has no files. */
export const TABLE_PACK = "answers";
const ONLY_BY_NAME = ["scripts", "deploys", "soak"];

const folders = readdirSync(packagePath("scenarios", "packs"), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

/** The bundled packs: every folder under `scenarios/packs`, so that none can be left out of the run by oversight. */
export const PACKS: readonly Pack[] = [...new Set([...Object.keys(DESCRIPTIONS), ...folders])]
  .filter((name) => name === TABLE_PACK || folders.includes(name))
  .map((name) => ({ name, description: DESCRIPTIONS[name] ?? "", inDefaultRun: !ONLY_BY_NAME.includes(name) }));

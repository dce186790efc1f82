import { readReport } from "../../../reports/files.ts";
import { applyGate } from "../../campaigns/gate/gate.ts";
import { mergeRuns, orderShards } from "../../campaigns/gate/shards.ts";
import { mergeSearches } from "../../campaigns/search/report.ts";
import type { Flags } from "../flags.ts";
import { publish } from "../publish.ts";
import { readSearchRules } from "../search-settings.ts";
import { outFolder, readConfig, readGateRules } from "../settings.ts";

export default async function merge(paths: string[], flags: Flags): Promise<number> {
  const config = await readConfig(flags);
  const out = outFolder(flags, config);
  const shards = orderShards(await Promise.all(paths.map(async (path) => ({ path, report: await readReport(path) }))));
  if (shards[0]?.command === "run") return publish(mergeRuns(shards, await readGateRules(flags, config)), out);
  const rules = await readSearchRules(flags, config);
  return publish(applyGate(await mergeSearches(shards, out), rules), out);
}

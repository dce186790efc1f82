import { readReport } from "../../../reports/files.ts";
import { mergeRuns, orderShards } from "../../gate/shards.ts";
import type { Flags } from "../flags.ts";
import { publish } from "../publish.ts";
import { outFolder, readConfig, readGateRules } from "../settings.ts";

export default async function merge(paths: string[], flags: Flags): Promise<number> {
  const config = await readConfig(flags);
  const rules = await readGateRules(flags, config);
  const files = await Promise.all(paths.map(async (path) => ({ path, report: await readReport(path) })));
  return publish(mergeRuns(orderShards(files), rules), outFolder(flags, config));
}

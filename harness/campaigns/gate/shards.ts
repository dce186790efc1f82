import { createHash } from "node:crypto";
import { weakestFence } from "../../../reports/digest/fence.ts";
import type { Report } from "../../../reports/report.ts";
import { InputError } from "../../../scenarios/input-error.ts";
import { addCounts, emptyCounts, type RunCounts } from "./counts.ts";
import { type GateRules, runReport } from "./gate.ts";
import { joinShards } from "./select.ts";

/** Names the whole of which shards are parts, from everything that decides their results. */
export function planOf(parts: Iterable<unknown>): string {
  const hash = createHash("sha256");
  for (const part of parts) hash.update(`${JSON.stringify(part)}\n`);
  return hash.digest("hex").slice(0, 16);
}

/** The reports in the order of their shards, if they are each part of one whole exactly once. */
export function orderShards(files: readonly { readonly path: string; readonly report: Report }[]): Report[] {
  const [first] = files;
  const found = new Map<number, (typeof files)[number]>();
  for (const file of files) {
    const { path, report } = file;
    if (!report.shard || report.partial === undefined) {
      throw new InputError(`${path} is not a shard: only reports made with --shard can be merged.`);
    }
    const { index, count, plan } = report.shard;
    if (plan !== first?.report.shard?.plan || count !== first.report.shard.count) {
      throw new InputError(
        `${path} and ${first?.path} are shards of different runs: give every shard the same scenarios, bot, seed and flags.`,
      );
    }
    const twin = found.get(index);
    if (twin) throw new InputError(`${twin.path} and ${path} are both shard ${index}/${count}: give each once.`);
    found.set(index, file);
  }
  const count = first?.report.shard?.count ?? 0;
  const indexes = Array.from({ length: count }, (_, place) => place + 1);
  const missing = indexes.filter((index) => !found.has(index)).map((index) => `${index}/${count}`);
  if (missing.length > 0) throw new InputError(`Missing shard ${missing.join(", ")}: a verdict needs them all.`);
  return indexes.flatMap((index) => found.get(index)?.report ?? []);
}

export function whyUnfinished(shards: readonly Report[]): string | undefined {
  const unfinished = shards.find((shard) => shard.incomplete);
  return unfinished && `shard ${unfinished.shard?.index} is incomplete: ${unfinished.reason}`;
}

/** The report that one unsharded `run` would have written. */
export function mergeRuns(shards: readonly Report[], rules: GateRules): Report {
  const { seed, bot, driver } = shards[0] as Report;
  const counts = emptyCounts();
  for (const shard of shards) addCounts(counts, shard.partial as RunCounts);
  const stopped = whyUnfinished(shards);
  return runReport(
    { seed, bot, driver, fence: weakestFence(shards) },
    { cells: joinShards(shards.map(({ cells }) => cells)), counts, stopped },
    rules,
  );
}

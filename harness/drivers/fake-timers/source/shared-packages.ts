/**
 * A package runs afresh in each life, like the bot's own files: a registry of metrics, a default logger or a
 * cache must not outlive a crash. These are loaded once instead, as they are slow to load and keep nothing that a run can see.
 */
const SHARED = new Set([
  ...["fillproof", "msw", "got", "undici", "zod", "lodash", "reflect-metadata"],
  // Tables and transports that HTTP clients load.
  ...["mime-db", "mime-types", "iconv-lite", "tr46", "form-data", "follow-redirects", "https-proxy-agent"],
]);

/** Undefined for a file of the user's own. */
export function packageOf(path: string): string | undefined {
  return /.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path.replaceAll("\\", "/"))?.[1];
}

export function isShared(path: string): boolean {
  return SHARED.has(packageOf(path) ?? "");
}

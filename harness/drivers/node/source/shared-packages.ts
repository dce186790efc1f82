/**
 * A package runs afresh in each life, like the bot's own files: a registry of metrics, a default logger or a
 * cache must not outlive a crash. These are loaded once instead, as they are slow to load and keep nothing that a run can see.
 */
const SHARED = new Set([
  ...["fillproof", "msw", "axios", "got", "undici", "zod", "lodash", "reflect-metadata"],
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

type Axios = { create(): Axios; interceptors: object; default?: Axios };

function isAxios(value: unknown): value is Axios {
  return typeof value === "function" && "interceptors" in value && "create" in value;
}

/**
 * What a life gets of a shared module's exports. All of axios's state is in its default instance, as settings and
 * interceptors, so a new instance does for a new copy of axios, with which a run takes over half as long again.
 */
export function forNewLife(exports: unknown): unknown {
  const axios = isAxios(exports) ? exports : (exports as Partial<Axios> | undefined)?.default;
  if (!isAxios(axios)) return exports;
  const instance = axios.create();
  for (const [name, value] of Object.entries(axios)) if (!(name in instance)) Reflect.set(instance, name, value);
  instance.default = instance;
  return axios === exports ? instance : { ...(exports as object), default: instance, create: instance.create };
}

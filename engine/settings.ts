import { type EngineConfig, engineConfigSchema } from "./config.ts";
import { type Random, RETCODE, retcodeName, type VenuePromises } from "./ports/index.ts";

/** Settings that the engine cannot run with. The message names each one. */
export class ConfigError extends Error {
  override readonly name = "ConfigError";
}

type Section<Name extends keyof EngineConfig> = Required<NonNullable<EngineConfig[Name]>>;

export type RetrySettings = Section<"retry">;
export type BreakerSettings = Section<"breaker">;
export type BucketSettings = Pick<Section<"throttle">, "capacity" | "perSecond">;
export type ThrottleSettings = Omit<Section<"throttle">, "ttlMs" | "perSymbol"> &
  Pick<NonNullable<EngineConfig["throttle"]>, "ttlMs" | "perSymbol">;

/** A configuration with every default filled in. */
export interface Settings extends Required<EngineConfig> {
  retry: RetrySettings;
  reconcile: Section<"reconcile">;
  breaker: BreakerSettings;
  throttle: ThrottleSettings;
}

export const DEFAULT_SETTINGS: Settings = {
  requestTimeoutMs: 5000,
  slippagePoints: 10,
  magic: 0,
  partialFill: "accept",
  refusedStop: "escalate",
  onePosition: false,
  dryRun: false,
  retry: { attempts: 4, baseDelayMs: 200, maxDelayMs: 5000, jitter: 0 },
  codes: {},
  statuses: {},
  reconcile: { firstDelayMs: 500, maxDelayMs: 5000, escalateAfterMs: 10_000, pause: "symbol", pollMs: 30_000 },
  breaker: { failures: 5, cooldownMs: 30_000, successes: 2 },
  throttle: { capacity: 5, perSecond: 2, queueSize: 50, refuseSimilar: false },
};

const resolved = new Map<string, Settings>();
const MAX_RESOLVED = 256;

/** Checks a configuration and lays it over the defaults. Throws a `ConfigError`. */
export function resolveSettings(config: EngineConfig = {}): Settings {
  const text = JSON.stringify(config);
  if (text === "{}") return DEFAULT_SETTINGS;
  let settings = resolved.get(text);
  if (!settings) {
    settings = overlay(DEFAULT_SETTINGS, parse(config));
    checkRelations(settings);
    if (resolved.size >= MAX_RESOLVED) resolved.clear();
    resolved.set(text, settings);
  }
  return settings;
}

function parse(config: EngineConfig): EngineConfig {
  const parsed = engineConfigSchema.safeParse(config);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map((issue) => `${issue.path.join(".") || "top level"}: ${issue.message}`);
  throw invalid(problems.join("; "));
}

function overlay<Base extends object>(base: Base, changes: object): Base {
  const merged = { ...base } as Record<string, unknown>;
  for (const [key, value] of Object.entries(changes)) {
    if (value === undefined) continue;
    const under = merged[key];
    merged[key] = typeof under === "object" && under ? overlay(under, value) : value;
  }
  return merged as Base;
}

const EXECUTED: readonly number[] = [RETCODE.PLACED, RETCODE.DONE, RETCODE.DONE_PARTIAL];

function checkRelations({ retry, reconcile, codes, statuses }: Settings): void {
  if (retry.baseDelayMs > retry.maxDelayMs) {
    throw invalid(`retry.baseDelayMs (${retry.baseDelayMs}) is above retry.maxDelayMs (${retry.maxDelayMs})`);
  }
  if (reconcile.firstDelayMs > reconcile.maxDelayMs) {
    throw invalid(
      `reconcile.firstDelayMs (${reconcile.firstDelayMs}) is above reconcile.maxDelayMs (${reconcile.maxDelayMs})`,
    );
  }
  const { retry: again = [], reread = [], final = [] } = codes;
  const executed = [...again, ...reread, ...final].find((code) => EXECUTED.includes(code));
  if (executed)
    throw invalid(`codes takes ${executed} ${retcodeName(executed)} for a refusal, but it reports an order`);
  for (const [name, classes] of Object.entries({ codes, statuses })) {
    const listed = Object.values(classes).flat();
    const twice = listed.find((code, index) => listed.indexOf(code) !== index);
    if (twice !== undefined) throw invalid(`${name} lists ${twice} twice; give it one class`);
  }
}

/** Checks what the settings need from the rest of the engine's options. */
export function checkOptions(options: { promises?: VenuePromises; random?: Random }, { retry }: Settings): void {
  const { idempotency = "none", keyTtlMs, settleWithinMs = 0 } = options.promises ?? {};
  if (!["none", "open-orders", "keyed"].includes(idempotency)) {
    throw invalid("promises.idempotency must be none, open-orders or keyed");
  }
  if (idempotency === "keyed" && !(typeof keyTtlMs === "number" && keyTtlMs >= 0)) {
    throw invalid("a keyed venue needs promises.keyTtlMs, how long it keeps a key");
  }
  if (!(typeof settleWithinMs === "number" && settleWithinMs >= 0)) {
    throw invalid("promises.settleWithinMs must be a number of milliseconds, 0 or more");
  }
  if (retry.jitter > 0 && !options.random) throw invalid("retry.jitter needs the `random` option, such as Math.random");
}

export function invalid(problem: string): ConfigError {
  return new ConfigError(`Invalid engine configuration: ${problem}. The settings are listed in docs/engine.md.`);
}

import type { Random } from "../../ports/index.ts";
import { DEFAULT_SETTINGS, type RetrySettings } from "../../settings.ts";
import { DoublingDelay } from "./doubling.ts";

/**
 * The wait after the given attempt (the first is 1) has failed, or undefined if it was the last.
 * Jitter only shortens a wait, so the cap holds.
 */
export function retryDelayMs(attempt: number, retry: Partial<RetrySettings> = {}, random?: Random): number | undefined {
  const { attempts, baseDelayMs, maxDelayMs, jitter } = { ...DEFAULT_SETTINGS.retry, ...retry };
  if (attempt >= attempts) return undefined;
  const delayMs = new DoublingDelay({ firstDelayMs: baseDelayMs, maxDelayMs }).after(attempt - 1);
  return jitter > 0 && random ? Math.round(delayMs * (1 - jitter * random())) : delayMs;
}

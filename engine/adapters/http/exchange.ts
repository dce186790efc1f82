/** One request and its answer. */
import { z } from "zod";
import type { Answer, Clock, Failure } from "../../ports/index.ts";
import { retryAfterMs } from "./headers.ts";

export interface Link {
  readonly clock: Clock;
  readonly abandonAfterMs: number;
  /** Adds the address and the token. */
  fetch(path: string, init: RequestInit & { headers?: Record<string, string> }): Promise<Response>;
  /** Takes the token out of a gateway's words. */
  redact(text: string): string;
}

export interface Call<Value> {
  readonly path: string;
  readonly post?: { readonly body: string; readonly headers: Record<string, string> };
  readonly schema: z.ZodType<Value>;
  /** Hears why a whole answer with a status of success could not be read. */
  readonly onUnreadable?: (why: string) => void;
  readonly onHeaders?: (headers: Headers) => void;
}

const BEFORE_CONNECTING = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN", "UND_ERR_CONNECT_TIMEOUT"];

/**
 * Whether no connection was made. A reset or a broken pipe on a kept-alive connection may come before or after the
 * server read the request, and EHOSTUNREACH or ETIMEDOUT can hit an open one, so those count only from `connect`.
 */
function neverConnected(cause: unknown): boolean {
  if (cause instanceof AggregateError) return cause.errors.length > 0 && cause.errors.every(neverConnected);
  const { code = "", syscall } = (cause ?? {}) as NodeJS.ErrnoException;
  return syscall === "connect" || BEFORE_CONNECTING.includes(code);
}

const errorBody = z
  .object({
    error: z.string().optional().catch(undefined),
    metadata: z.object({ recommendedRetryTime: z.string() }).optional().catch(undefined),
  })
  .catch({});

function failed(failure: Failure): Answer<never> {
  return { ok: false, failure };
}

function jsonOf(text = ""): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

async function send<Value>(link: Link, call: Call<Value>, signal: AbortSignal): Promise<Answer<Value>> {
  let response: Response;
  try {
    response = await link.fetch(call.path, { method: call.post ? "POST" : "GET", ...call.post, signal });
  } catch (error) {
    return failed({ kind: neverConnected((error as Error | undefined)?.cause) ? "refused" : "reset" });
  }
  const { ok, status, headers } = response;
  const text = await response.text().catch(() => undefined);
  const body = jsonOf(text);
  if (!ok) {
    const { error, metadata } = errorBody.parse(body);
    const waitMs = retryAfterMs(headers, metadata?.recommendedRetryTime, link.clock.wallMs());
    return failed({ kind: "http", status, error: error && link.redact(error), retryAfterMs: waitMs });
  }
  call.onHeaders?.(headers);
  const parsed = call.schema.safeParse(body);
  if (parsed.success) return { ok: true, value: parsed.data };
  const [issue] = parsed.error.issues;
  if (text !== undefined)
    call.onUnreadable?.(body === undefined ? "it is not JSON" : `${issue?.path.join(".")}: ${issue?.message}`);
  return failed({ kind: "garbled" });
}

/** A caller that stops waiting cannot tell us, so a silent request is hung up on here, to free its socket. */
export function exchange<Value>(link: Link, call: Call<Value>): Promise<Answer<Value>> {
  const controller = new AbortController();
  return new Promise((resolve, reject) => {
    const timer = link.clock.after(link.abandonAfterMs, () => {
      resolve(failed({ kind: "timeout" }));
      controller.abort();
    });
    send(link, call, controller.signal)
      .finally(() => timer.cancel())
      .then(resolve, reject);
  });
}

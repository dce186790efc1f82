/** The usual call of fetch, answered without the streams that take most of the real one's time. */
import { STATUS_CODES } from "node:http";
import { BufferedRequest } from "../../../../simulator/gateway/buffered-request.ts";
import { BrokenLink, isCutOff } from "../../../../simulator/gateway/responses.ts";
import type { Scope } from "../bot-process.ts";
import { cutOffError, HEADERS_TIMEOUT_MS, headersTimeoutError, linkError, targetOf } from "./link-error.ts";
import { setBotTimer } from "./timers.ts";

/** The same request, if it is for the gateway, has at most a text body, and gets no stream of events back. */
function readCall(
  { bot }: Scope,
  input: unknown,
  { method, headers, body, signal }: RequestInit,
): BufferedRequest | undefined {
  if ((typeof input !== "string" && !(input instanceof URL)) || signal?.aborted) return undefined;
  if (body !== undefined && (typeof body !== "string" || method !== "POST")) return undefined;
  try {
    const request = new BufferedRequest(String(input), { method, headers }, Buffer.from(body ?? ""));
    const url = new URL(request.url);
    return bot.network.isGateway(url) && !url.pathname.includes("/events") ? request : undefined;
  } catch {
    // The real fetch will say what is wrong with it.
    return undefined;
  }
}

function asFetched(response: Response, url: string): Response {
  const fail = (body: ReadableStreamDefaultController): void =>
    body.error(new TypeError("terminated", { cause: cutOffError() }));
  const fetched = isCutOff(response) ? new Response(new ReadableStream({ start: fail }), response) : response;
  return Object.defineProperties(fetched, {
    url: { value: url },
    statusText: { value: STATUS_CODES[response.status] ?? "" },
  });
}

/** Undefined for a call that the real fetch must make. */
export function quickFetch(scope: Scope, input: unknown, init: RequestInit): Promise<Response> | undefined {
  const request = readCall(scope, input, init);
  if (!request) return undefined;
  const { signal } = init;
  return new Promise((resolve, reject) => {
    const end = (settle: () => void): void => {
      request.hungUp = true;
      timer.close();
      signal?.removeEventListener("abort", abort);
      settle();
    };
    const fail = (cause: unknown): void => end(() => reject(new TypeError("fetch failed", { cause })));
    const abort = (): void => end(() => reject(signal?.reason));
    const timer = setBotTimer(scope, () => fail(headersTimeoutError()), HEADERS_TIMEOUT_MS);
    signal?.addEventListener("abort", abort);
    scope.bot.network.send(request).then(
      (response) => end(() => resolve(asFetched(response, request.url))),
      (error: unknown) => fail(error instanceof BrokenLink ? linkError(error.code, targetOf(request.url)) : error),
    );
  });
}

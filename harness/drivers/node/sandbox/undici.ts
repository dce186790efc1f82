/**
 * Node's fetch and the undici package send everything through one global dispatcher. Standing in for that
 * leaves redirects, aborts and error wrapping to the real fetch, and holds for a fetch captured earlier.
 */
import { STATUS_CODES } from "node:http";
import { BufferedRequest } from "../../../../simulator/gateway/buffered-request.ts";
import { BrokenLink } from "../../../../simulator/gateway/responses.ts";
import type { Scope } from "../bot-process.ts";
import { anyScope } from "../scope.ts";
import {
  cutOffError,
  HEADERS_TIMEOUT_MS,
  headersTimeoutError,
  linkError,
  portOf,
  targetOf,
  undiciError,
} from "./link-error.ts";
import type { Patcher } from "./patcher.ts";
import { quickFetch } from "./quick-fetch.ts";
import { setBotTimer } from "./timers.ts";

const GLOBAL_DISPATCHER = Symbol.for("undici.globalDispatcher.1");

interface Dispatch {
  readonly origin: string | URL;
  readonly path: string;
  readonly method: string;
  readonly headers?: Record<string, string> | string[];
  readonly body?: string | Uint8Array | AsyncIterable<string | Uint8Array> | null;
  readonly upgrade?: string | null;
  readonly headersTimeout?: number;
}

interface Handler {
  onConnect(abort: (reason?: Error) => void): void;
  onResponseStarted?(): void;
  onHeaders(status: number, headers: Buffer[], resume: () => void, statusText: string): void;
  onData(chunk: Uint8Array): void;
  onComplete(trailers: string[]): void;
  onError(error: unknown): void;
}

async function toRequest({ origin, path, method, headers = {}, body }: Dispatch): Promise<BufferedRequest> {
  const chunks: Uint8Array[] = [];
  for await (const chunk of typeof body === "string" || body instanceof Uint8Array ? [body] : (body ?? [])) {
    chunks.push(Buffer.from(chunk));
  }
  const pairs = Array.isArray(headers)
    ? headers.flatMap((name, index) => (index % 2 === 0 ? [[name, headers[index + 1]] as [string, string]] : []))
    : headers;
  const url = new URL(origin).origin + path;
  return new BufferedRequest(url, { method, headers: pairs }, Buffer.concat(chunks));
}

async function exchange(scope: Scope, dispatch: Dispatch, handler: Handler): Promise<void> {
  const { bot } = scope;
  let reader: ReadableStreamDefaultReader<Uint8Array> | undefined;
  let request: BufferedRequest | undefined;
  let over = false;
  const hangUp = (): unknown => reader?.cancel().catch(() => undefined);
  const fail = (error: unknown): void => {
    if (over) return;
    over = true;
    if (request) request.hungUp = true;
    timer.close();
    hangUp();
    bot.resume(scope, () => handler.onError(error));
  };
  const timer = setBotTimer(scope, () => fail(headersTimeoutError()), dispatch.headersTimeout || HEADERS_TIMEOUT_MS);
  try {
    handler.onConnect((reason) => fail(reason ?? undiciError("AbortError", "UND_ERR_ABORTED", "Request aborted")));
    request = await toRequest(dispatch);
    if (over) return;
    if (dispatch.upgrade) {
      bot.block(new URL(dispatch.origin).origin.replace("http", "ws"));
      throw new BrokenLink("ECONNREFUSED");
    }
    const response = await bot.network.send(request);
    reader = response.body?.getReader();
    if (over) return void hangUp();
    timer.close();
    const headers = [...response.headers].flat().map((text) => Buffer.from(text, "latin1"));
    handler.onResponseStarted?.();
    handler.onHeaders(response.status, headers, () => {}, STATUS_CODES[response.status] ?? "");
    for (let chunk = await reader?.read(); chunk && !chunk.done && !over; chunk = await reader?.read()) {
      handler.onData(chunk.value);
    }
    if (!over) handler.onComplete([]);
    over = true;
  } catch (error) {
    if (!(error instanceof BrokenLink)) return fail(error);
    const failure = reader ? cutOffError() : linkError(error.code, targetOf(dispatch.origin));
    // On a timer, so that fetch first hands over the response, and it is the reading of its body that fails.
    setBotTimer(scope, () => fail(failure), dispatch.upgrade ? 1 : 0);
  }
}

export function patchUndici(patcher: Patcher): void {
  // Node loads undici, which makes the dispatcher, when one of its classes is first used.
  new Headers();
  const dispatcher: object = Reflect.get(globalThis, GLOBAL_DISPATCHER);
  // So that it is put back, even if the bot sets its own.
  patcher.replace(globalThis, GLOBAL_DISPATCHER, dispatcher);
  patcher.intercept(dispatcher, "dispatch", anyScope, ({ scope, args, real }) => {
    const [dispatch, handler] = args as [Dispatch, Handler];
    const url = new URL(dispatch.origin);
    if (scope.bot.mayReach(url.hostname, portOf(url))) {
      scope.bot.work.hold(`the bot used the real port ${portOf(url)}`, 50);
      return real();
    }
    void exchange(scope, dispatch, handler);
    return true;
  });
  // A dispatcher of the bot's own, for pooling or a proxy, would open a socket and be refused.
  patcher.intercept(globalThis, "fetch", anyScope, ({ scope, args: [input, given], real }) => {
    const init = { ...(given as RequestInit | undefined), dispatcher } as RequestInit;
    return quickFetch(scope, input, init) ?? real([input, init]);
  });
}

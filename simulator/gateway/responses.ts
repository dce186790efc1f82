/** How results and failures leave the gateway. */
import { STATUS_CODES } from "node:http";
import type { Failure } from "../../engine/ports/index.ts";
import { httpDate, isoTime } from "./times.ts";

/** The connection itself failed, which no `Response` can say. Whoever mounts the gateway makes it real. */
export class BrokenLink extends Error {
  constructor(readonly code: "ECONNREFUSED" | "ECONNRESET") {
    super(code === "ECONNREFUSED" ? "connect ECONNREFUSED" : "read ECONNRESET");
  }
}

/** The gateway turns the request away by itself; the broker never hears of it. */
export class Refusal extends Error {
  constructor(
    readonly status: 400 | 401 | 404 | 413,
    message: string,
  ) {
    super(message);
  }
}

const ERROR_NAMES: Readonly<Record<number, string>> = {
  400: "ValidationError",
  401: "UnauthorizedError",
  403: "ForbiddenError",
  404: "NotFoundError",
  409: "ConflictError",
  413: "PayloadTooLargeError",
  429: "TooManyRequestsError",
};

const MESSAGES: Readonly<Record<string, string>> = {
  not_connected: "The terminal is not connected to the broker. Nothing was sent.",
  TimeoutError: "The account is not connected to its broker, or did not answer in time.",
  duplicate_order: "An open order already has this id.",
  idempotency_conflict: "This key was used with another body.",
  idempotency_in_flight: "The first request with this key is still running, and may yet execute.",
};

const JSON_TYPE = "application/json; charset=utf-8";

export function jsonResponse(body: unknown, status = 200, headers?: Readonly<Record<string, string>>): Response {
  return new Response(JSON.stringify(body), { status, headers: { "content-type": JSON_TYPE, ...headers } });
}

export function errorResponse(status: number, message: string, error = ERROR_NAMES[status]): Response {
  return jsonResponse({ id: status, error: error ?? "InternalError", message }, status);
}

/** What stands in for a refused connection once it has been accepted: it too says that nothing was sent. */
export function notConnected(): Response {
  return failureResponse({ kind: "http", status: 503, error: "not_connected" }, 0);
}

const CUT_OFF_BODY = new TextEncoder().encode('{"numericCo');

/** Only a body that will be cut off states its length. */
export function isCutOff(response: Response): boolean {
  return response.headers.has("content-length");
}

/** The headers promise more than comes, and then the connection drops. */
function cutOff(): Response {
  let sent = false;
  const body = new ReadableStream<Uint8Array>(
    {
      pull(controller) {
        if (sent) controller.error(new BrokenLink("ECONNRESET"));
        else controller.enqueue(CUT_OFF_BODY);
        sent = true;
      },
    },
    { highWaterMark: 0 },
  );
  return new Response(body, { headers: { "content-type": JSON_TYPE, "content-length": "128" } });
}

function statusResponse({ status, error, retryAfterMs }: Extract<Failure, { kind: "http" }>, wallMs: number): Response {
  const title = STATUS_CODES[status] ?? "Error";
  // Rounded up: a client that obeys the header must never come back early.
  const headers: Record<string, string> =
    retryAfterMs === undefined ? {} : { "retry-after": String(Math.ceil(retryAfterMs / 1000)) };
  if (status === 502 || (status === 504 && !error)) {
    const page = `<html><head><title>${status} ${title}</title></head><body><h1>${status} ${title}</h1></body></html>`;
    return new Response(page, { status, headers: { "content-type": "text/html", ...headers } });
  }
  const body = {
    id: status,
    error: error ?? ERROR_NAMES[status] ?? "InternalError",
    message: MESSAGES[error ?? ""] ?? title,
    metadata: retryAfterMs === undefined ? undefined : { recommendedRetryTime: isoTime(wallMs + retryAfterMs) },
  };
  // The time to wait for is measured from this, since the client's own clock may be off.
  return jsonResponse(body, status, { ...headers, date: httpDate(wallMs) });
}

/** Throws a `BrokenLink` for the failures that have no response. */
export function failureResponse(failure: Failure, wallMs: number): Response {
  if (failure.kind === "http") return statusResponse(failure, wallMs);
  if (failure.kind === "garbled") return cutOff();
  throw new BrokenLink(failure.kind === "refused" ? "ECONNREFUSED" : "ECONNRESET");
}

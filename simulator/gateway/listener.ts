/** Mounts a function from `Request` to `Response` in a `node:http` server, with true resets and cut-off bodies. */
import type { IncomingMessage, RequestListener, ServerResponse } from "node:http";
import { BufferedRequest } from "./buffered-request.ts";
import { BrokenLink, errorResponse, notConnected, Refusal } from "./responses.ts";

export const MAX_BODY_BYTES = 1024 * 1024;

export interface ListenerOptions {
  /** The scheme, host and port that the client asked for. By default, plain HTTP at localhost. */
  readonly originOf?: (incoming: IncomingMessage) => string;
  /**
   * Makes the client see its connection refused. A real server has accepted it by the time it can tell,
   * so by default it answers 503 `not_connected`, which is as certain a no.
   */
  readonly refuse?: (incoming: IncomingMessage) => void;
}

function readBody(incoming: IncomingMessage): Promise<Buffer> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let bytes = 0;
    incoming.on("data", (chunk: Buffer) => {
      bytes += chunk.length;
      if (bytes <= MAX_BODY_BYTES) chunks.push(chunk);
      else reject(new Refusal(413, `The body is over the limit of ${MAX_BODY_BYTES} bytes.`));
    });
    incoming.on("end", () => resolve(Buffer.concat(chunks)));
  });
}

async function toRequest(incoming: IncomingMessage, origin: string): Promise<BufferedRequest> {
  const { method = "GET", url = "/", rawHeaders } = incoming;
  const body = await readBody(incoming);
  const headers: [string, string][] = [];
  for (let index = 0; index < rawHeaders.length; index += 2) {
    headers.push(rawHeaders.slice(index, index + 2) as [string, string]);
  }
  return new BufferedRequest(url.startsWith("/") ? origin + url : url, { method, headers }, body);
}

async function send(response: Response, outgoing: ServerResponse): Promise<void> {
  const reader = response.body?.getReader();
  // An event stream stays subscribed until its body is cancelled. A body that has failed cannot be.
  const cancel = (): unknown => reader?.cancel().catch(() => undefined);
  if (outgoing.destroyed) return void cancel();
  outgoing.once("close", cancel);
  outgoing.writeHead(response.status, [...response.headers].flat());
  try {
    for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
      outgoing.write(chunk.value);
    }
    outgoing.end();
  } catch {
    // A close and not a reset, which could discard the bytes that the client has not yet read.
    outgoing.socket?.end();
  }
}

export function gatewayListener(
  gateway: (request: BufferedRequest) => Promise<Response>,
  { originOf, refuse }: ListenerOptions = {},
): RequestListener {
  const respond = async (incoming: IncomingMessage, outgoing: ServerResponse): Promise<Response | undefined> => {
    try {
      const request = await toRequest(incoming, originOf?.(incoming) ?? "http://localhost");
      outgoing.once("close", () => {
        request.hungUp = true;
      });
      return await gateway(request);
    } catch (error) {
      if (error instanceof Refusal) return errorResponse(error.status, error.message);
      if (!(error instanceof BrokenLink)) return errorResponse(500, String(error));
      if (error.code === "ECONNREFUSED" && !refuse) return notConnected();
      if (error.code === "ECONNREFUSED") refuse?.(incoming);
      else if (!incoming.socket.destroyed) incoming.socket.resetAndDestroy();
      return undefined;
    }
  };
  return async (incoming, outgoing) => {
    const response = await respond(incoming, outgoing);
    if (response) await send(response, outgoing);
  };
}

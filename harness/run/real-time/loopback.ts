/** A real HTTP server that only this machine can reach, and only with the token. */
import { createHash, randomBytes, timingSafeEqual } from "node:crypto";
import { once } from "node:events";
import { createServer, type IncomingMessage, type RequestListener, type ServerResponse } from "node:http";
import type { AddressInfo, Server } from "node:net";
import { InputError } from "../../../scenarios/input-error.ts";
import { errorResponse } from "../../../simulator/gateway/responses.ts";

const HOST = "127.0.0.1";

export interface LoopbackOptions {
  /** 0 for any free one. */
  readonly port: number;
  /** A socket that listens already, to take over in place of a port. */
  readonly listening?: Server;
  readonly token: string;
  readonly listener: RequestListener;
  readonly onUnauthorized?: () => void;
}

export interface Loopback {
  readonly baseUrl: string;
  /** Drops every connection, and goes on listening. */
  hangUp(): void;
  close(): Promise<void>;
}

export function newToken(): string {
  return randomBytes(16).toString("hex");
}

/** Digests have one length, so the time taken shows neither the token's length nor how much of it was right. */
function presents({ headers }: IncomingMessage, token: string): boolean {
  const digest = (text: string): Buffer => createHash("sha256").update(text).digest();
  return timingSafeEqual(digest(String(headers["auth-token"] ?? "")), digest(token));
}

/** Answers without reading the request's body. */
export async function turnAway(outgoing: ServerResponse, status: number, message: string): Promise<void> {
  const response = errorResponse(status, message);
  outgoing.writeHead(status, [...response.headers].flat()).end(await response.text());
}

export async function listenOnLoopback(options: LoopbackOptions): Promise<Loopback> {
  const { port, listening, token, listener, onUnauthorized } = options;
  const server = createServer((incoming, outgoing) => {
    if (presents(incoming, token)) return listener(incoming, outgoing);
    onUnauthorized?.();
    void turnAway(outgoing, 401, "The auth-token header is missing or wrong.");
  });
  // Closing an idle connection just as the client reuses it would be a reset that no scenario asked for.
  server.keepAliveTimeout = 0;
  await once(server.listen(listening ?? { port, host: HOST }), "listening").catch((error: NodeJS.ErrnoException) => {
    const why = error.code === "EADDRINUSE" ? "is in use" : `cannot be used (${error.code})`;
    throw new InputError(`Port ${port} ${why}. Choose another with --port, or --port 0 for any free one.`);
  });
  const bound = server.address() as AddressInfo;
  return {
    baseUrl: `http://${bound.address}:${bound.port}`,
    hangUp: () => server.closeAllConnections(),
    async close() {
      const closed = once(server.close(), "close");
      server.closeAllConnections();
      await closed;
    },
  };
}

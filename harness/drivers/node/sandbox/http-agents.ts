/**
 * Clients built on node:http, such as axios and got, talk to a real HTTP server over a socket in memory.
 * Node's own client code therefore makes every error, just as it would over a wire.
 */
import { Agent, type ClientRequest, createServer, type IncomingMessage, type RequestOptions } from "node:http";
import { isIPv6, type Socket } from "node:net";
import { gatewayListener } from "../../../../simulator/gateway/listener.ts";
import { anyScope } from "../scope.ts";
import { linkError, targetOf } from "./link-error.ts";
import { MemorySocket } from "./memory-socket.ts";
import type { Patcher } from "./patcher.ts";

function socketOf(incoming: IncomingMessage): MemorySocket {
  return incoming.socket as unknown as MemorySocket;
}

function refuse(incoming: IncomingMessage): void {
  const socket = socketOf(incoming);
  socket.failPeer(linkError("ECONNREFUSED", targetOf(socket.origin)));
}

/** It never listens. */
const server = createServer((incoming, outgoing) => {
  const { scope, origin } = socketOf(incoming);
  // The date would be the real one, and a pooled socket would outlive its run.
  outgoing.sendDate = false;
  outgoing.shouldKeepAlive = false;
  const listener = gatewayListener(scope.bot.network.send, { originOf: () => origin, refuse });
  scope.bot.resume(scope, () => listener(incoming, outgoing));
});

export function patchHttpAgents(patcher: Patcher): void {
  patcher.intercept<Agent & { options: RequestOptions }>(Agent.prototype, "addRequest", anyScope, (call) => {
    const [request, { host, port, socketPath, timeout }] = call.args as [ClientRequest, RequestOptions];
    if (socketPath || call.scope.bot.mayReach(host, port)) return call.real();
    const origin = `${request.protocol}//${isIPv6(host ?? "") ? `[${host}]` : host}:${port}`;
    const [client, served] = MemorySocket.pair(call.scope, origin);
    server.emit("connection", served);
    client.setTimeout(timeout ?? call.self.options.timeout ?? 0);
    return request.onSocket(client as unknown as Socket);
  });
}

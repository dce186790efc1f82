/** A webhook reaches a server of the bot's over a socket in memory. */
import type { IncomingMessage, ServerResponse } from "node:http";
import { Server as HttpsServer } from "node:https";
import type { Caller, Door } from "../../service/sender.ts";
import type { BotProcess, Scope } from "../bot-process.ts";
import { MemorySocket } from "../sandbox/memory-socket.ts";
import type { OpenPort } from "./ports.ts";

/** Once the caller has gone nothing is written, so what the bot would have answered is taken as it ends its response. */
function overhear(response: ServerResponse, isGone: () => boolean, caller: Caller): void {
  response.end = new Proxy(response.end, {
    apply(end, self, args) {
      const body = typeof args[0] === "string" || args[0] instanceof Uint8Array ? Buffer.from(args[0]) : "";
      if (isGone()) {
        caller.hear(Buffer.from(`HTTP/1.1 ${response.statusCode} \r\n\r\n${body}`));
        caller.end();
      }
      return Reflect.apply(end, self, args);
    },
  });
}

function connect({ port, server }: OpenPort, bot: BotProcess, caller: Caller): () => void {
  // The call is never cleared, since a service may answer first and trade later.
  const scope: Scope = { bot, call: { signal: caller.signal } };
  const [client, served] = MemorySocket.pair(scope, `http://localhost:${port}`);
  let isGone = false;
  const watch = (request: IncomingMessage, response: ServerResponse): void => {
    if (request.socket !== (served as unknown)) return;
    server.off("request", watch);
    // It would be the real date.
    response.sendDate = false;
    overhear(response, () => isGone, caller);
  };
  server.prependListener("request", watch);
  const end = (): void => void (isGone || caller.end());
  client.on("data", caller.hear).on("end", end).on("error", end);
  bot.resume(scope, () => {
    if (server.listening) server.emit(server instanceof HttpsServer ? "secureConnection" : "connection", served);
    else served.destroy();
    client.write(caller.request);
  });
  return () => {
    isGone = true;
    client.destroy();
  };
}

export function doorTo(open: OpenPort, bot: BotProcess): Door {
  return { port: open.port, connect: (caller) => connect(open, bot, caller) };
}

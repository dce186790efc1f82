/** TCP and local sockets, which carry tls, http2, WebSocket and every database client. */
import { Server, Socket } from "node:net";
import type { BotProcess } from "../bot-process.ts";
import { anyScope, botScope } from "../scope.ts";
import { linkError } from "./link-error.ts";
import { type Call, callbackOf, type Patcher } from "./patcher.ts";
import { setBotTimer } from "./timers.ts";

/** How long time stands still for an allowed port to answer, and then for the rest of its answer. */
const ANSWER_PATIENCE_MS = 1000;
const QUIET_MS = 5;

/** So that a client that reconnects with no pause lets time pass. */
const REFUSAL_DELAY_MS = 50;

const ANY_PORT = 50_000;

interface Address {
  readonly host?: string;
  readonly port?: number | string;
  readonly path?: string;
}

/** `connect` and `listen` take options, a path, or a port and host; `net.connect` passes them on in an array. */
function readAddress(args: readonly unknown[]): Address {
  const [first, second] = Array.isArray(args[0]) ? args[0] : args;
  if (typeof first === "object" && first !== null) return first;
  if (typeof first === "string" && Number.isNaN(Number(first))) return { path: first };
  return { port: typeof first === "function" ? 0 : first, host: typeof second === "string" ? second : undefined };
}

function nameOf({ host, port = 0, path }: Address): string {
  return path || `${host || "localhost"}:${port}`;
}

/** A crashed process hears nothing more, not even that its socket closed. */
function drop(socket: Socket): void {
  socket.removeAllListeners().on("error", () => {});
  socket.destroy();
}

/** Ends the wait that the last connect or write on an allowed socket began. */
const answered = new WeakMap<Socket, () => void>();

function expectAnswer(socket: Socket, bot: BotProcess, port: unknown): void {
  const reason = `the bot used the real port ${port}`;
  if (!answered.has(socket)) {
    const heard = (): void => {
      if (bot.incarnation.alive) bot.work.hold(reason, QUIET_MS);
      answered.get(socket)?.();
    };
    // Watching `push` and not "data", since a listener would start the flow before the bot is ready for it.
    const { push } = socket;
    socket.push = (...args) => {
      heard();
      return push.apply(socket, args);
    };
    socket.on("close", heard).on("connect", () => socket.writableLength > 0 || heard());
    bot.onEnd(() => drop(socket));
  }
  answered.get(socket)?.();
  answered.set(socket, bot.work.hold(reason, ANSWER_PATIENCE_MS));
}

function connect({ scope, self: socket, args, real }: Call<Socket>): unknown {
  const address = readAddress(args);
  if (!address.path && scope.bot.mayReach(address.host, address.port)) {
    expectAnswer(socket, scope.bot, address.port);
    scope.bot.activity?.hold(() => socket.destroyed);
    const callback = callbackOf(Array.isArray(args[0]) ? args[0] : args);
    // The bot's own `lookup` could send "localhost" anywhere.
    return real([{ ...address, lookup: undefined }, callback]);
  }
  const target = nameOf(address);
  scope.bot.block(target);
  scope.bot.onEnd(() => drop(socket));
  // Node sets the socket up as usual, which http2 and tls rely on, but is never given an address to dial.
  const lookup = (_name: string, _options: unknown, done: (error: Error) => void): unknown =>
    setBotTimer(scope, () => done(linkError("ECONNREFUSED", target)), REFUSAL_DELAY_MS);
  return real([{ host: "refused.invalid", port: 0, lookup }]);
}

/** A socket that was open before the run needs no `connect`. */
function write({ scope, self: socket, args, real }: Call<Socket>): unknown {
  if (socket.connecting || Reflect.get(socket, "_isStdio")) return real();
  const { remoteAddress, remotePort } = socket;
  if (scope.bot.mayReach(remoteAddress, remotePort)) {
    if (answered.has(socket)) expectAnswer(socket, scope.bot, remotePort);
    else scope.bot.work.hold(`the bot used the real port ${remotePort}`, QUIET_MS);
    return real();
  }
  const target = remoteAddress ? `${remoteAddress}:${remotePort}` : "a local socket";
  scope.bot.block(target);
  return callbackOf(args)?.(linkError("ECONNRESET", target));
}

/** The port seems to open. Nothing comes to it but a webhook's requests. */
function listen({ scope, self: server, args }: Call<Server>): Server {
  const { bot } = scope;
  const address = readAddress(args);
  const port = Number(address.port ?? 0) || ANY_PORT + bot.ports.open.length;
  if (!bot.argv) bot.incarnation.note(`Its server on ${nameOf(address)} only seems to listen`);
  server.address = () => address.path ?? { address: "127.0.0.1", family: "IPv4", port };
  // Node takes a server with a handle for one that listens.
  Reflect.set(server, "_handle", { close() {}, ref() {}, unref() {} });
  bot.activity?.hold(() => !server.listening);
  const callback = callbackOf(args);
  if (callback) server.once("listening", callback);
  const onOpen = (): void => {
    server.emit("listening");
    bot.ports.add(server, port);
  };
  setBotTimer(scope, onOpen, 0);
  bot.onEnd(() => server.removeAllListeners().close());
  return server;
}

export function patchSockets(patcher: Patcher): void {
  patcher.intercept(Socket.prototype, "connect", anyScope, connect);
  patcher.intercept(Socket.prototype, "_writeGeneric", botScope, write);
  patcher.intercept(Server.prototype, "listen", botScope, listen);
}

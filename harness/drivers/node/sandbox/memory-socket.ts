import { Duplex } from "node:stream";
import type { Scope } from "../bot-process.ts";
import { linkError } from "./link-error.ts";
import { setBotTimer } from "./timers.ts";

/** One end of a connection that exists only in memory, with as much of `net.Socket` as HTTP clients and servers use. */
export class MemorySocket extends Duplex {
  readonly connecting = false;
  readonly remoteAddress = "127.0.0.1";
  readonly remoteFamily = "IPv4";
  timeout = 0;
  private peer: MemorySocket = this;
  private idleTimer: NodeJS.Timeout | undefined;

  private constructor(
    readonly scope: Scope,
    readonly origin: string,
  ) {
    super();
  }

  static pair(scope: Scope, origin: string): [client: MemorySocket, server: MemorySocket] {
    const client = new MemorySocket(scope, origin);
    const server = new MemorySocket(scope, origin);
    client.peer = server;
    server.peer = client;
    return [client, server];
  }

  override _read(): void {}

  override _write(chunk: Buffer, _encoding: BufferEncoding, done: () => void): void {
    this.idleTimer?.refresh();
    this.tellPeer((peer) => {
      peer.idleTimer?.refresh();
      peer.push(chunk);
    });
    done();
  }

  override _final(done: () => void): void {
    this.tellPeer((peer) => peer.push(null));
    done();
  }

  override _destroy(error: Error | null, done: (error: Error | null) => void): void {
    this.setTimeout(0);
    if (!this.writableFinished) this.tellPeer((peer) => peer.push(null));
    done(error);
  }

  /** Closes this end, and fails the other with the error. */
  failPeer(error: Error): void {
    this.tellPeer((peer) => peer.destroy(error));
    this.destroy();
  }

  resetAndDestroy(): void {
    this.failPeer(linkError("ECONNRESET", this.origin));
  }

  /** Node's own socket timeouts run on an internal timer, in real time. */
  setTimeout(timeoutMs: number, callback?: () => void): this {
    if (this.timeout > 0) this.idleTimer?.close();
    this.timeout = timeoutMs;
    this.idleTimer = timeoutMs > 0 ? setBotTimer(this.scope, () => this.emit("timeout"), timeoutMs) : undefined;
    if (callback) this[timeoutMs > 0 ? "once" : "off"]("timeout", callback);
    return this;
  }

  destroySoon(): void {
    this.end(() => this.destroy());
  }

  address(): object {
    return { address: this.remoteAddress, family: this.remoteFamily, port: Number(new URL(this.origin).port) };
  }

  setNoDelay(): this {
    return this;
  }

  setKeepAlive(): this {
    return this;
  }

  ref(): this {
    return this;
  }

  unref(): this {
    return this;
  }

  /** Never within the caller's own stack, as on a real connection; and never once the bot has crashed. */
  private tellPeer(tell: (peer: MemorySocket) => void): void {
    const { peer, scope } = this;
    process.nextTick(() => scope.bot.resume(scope, () => peer.destroyed || tell(peer)));
  }
}

import type { CallSite } from "../history.ts";

const decoder = new TextDecoder();

/**
 * A request whose body is already in memory. Making a body's stream and reading it back is the dearest part
 * of a simulated trade, and the gateway only ever asks for the text.
 */
export class BufferedRequest extends Request {
  /** Set by the transport once the client has stopped waiting. Cheaper than a `signal` for each request. */
  hungUp = false;
  /** The lines of the bot that made it, where the transport can tell. */
  calledFrom: CallSite | undefined;
  readonly #content: Buffer;

  constructor(url: string, init: Pick<RequestInit, "method" | "headers">, content: Buffer) {
    super(url, init);
    this.#content = content;
  }

  override readonly text = async (): Promise<string> => decoder.decode(this.#content);

  /** For a reader that may want the body in any other form. */
  withStream(): Request {
    const { url, method, headers } = this;
    const hasBody = this.#content.length > 0 && method !== "GET" && method !== "HEAD";
    return new Request(url, { method, headers, body: hasBody ? this.#content : null });
  }
}

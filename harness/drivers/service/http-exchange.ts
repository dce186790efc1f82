/**
 * One request and its answer, as bytes. Node's own client cannot do this: the far end may be Python in lockstep, whose
 * answer must be read within the turn in which it was written.
 */
import type { Message } from "./message.ts";

export interface HttpAnswer {
  readonly status: number;
  readonly text: string;
}

export function requestBytes({ method, path, headers, body }: Message, port: number): Buffer {
  const all = { host: `localhost:${port}`, ...headers, "content-length": Buffer.byteLength(body), connection: "close" };
  const lines = Object.entries(all).map(([name, value]) => `${name}: ${value}\r\n`);
  return Buffer.from(`${method} ${path} HTTP/1.1\r\n${lines.join("")}\r\n${body}`);
}

const HEAD = /^(?:HTTP\/1\.\d 1\d\d.*?\r\n\r\n)*HTTP\/1\.\d (\d{3})(.*?\r\n)\r\n/s;

/** Undefined until the last chunk has come. */
function unchunked(body: string): string | undefined {
  let text = "";
  for (let at = 0; ; ) {
    const start = body.indexOf("\r\n", at) + 2;
    const size = Number.parseInt(body.slice(at, start), 16);
    if (start < 2 || !(start + size <= body.length)) return undefined;
    if (size === 0) return text;
    text += body.slice(start, start + size);
    at = start + size + 2;
  }
}

/** What the bytes so far say. `isWhole` is false while more of the body is to come. */
export function readAnswer(bytes: Buffer): (HttpAnswer & { readonly isWhole: boolean }) | undefined {
  const heard = bytes.toString("latin1");
  const [head, status, headers = ""] = HEAD.exec(heard) ?? [];
  if (head === undefined) return undefined;
  const rest = heard.slice(head.length);
  const length = status === "204" ? 0 : Number(/^content-length: *(\d+)/im.exec(headers)?.[1]);
  const whole = /^transfer-encoding: *chunked/im.test(headers)
    ? unchunked(rest)
    : rest.length >= length
      ? rest
      : undefined;
  return {
    status: Number(status),
    text: Buffer.from(whole ?? rest, "latin1").toString(),
    isWhole: whole !== undefined,
  };
}

import { constants } from "node:os";
import type { BrokenLink } from "../../../../simulator/gateway/responses.ts";

/** The error that Node gives for a connection to `host:port` that is refused or reset. */
export function linkError(code: BrokenLink["code"], target: string): Error {
  const syscall = code === "ECONNREFUSED" ? "connect" : "read";
  const message = code === "ECONNREFUSED" ? `connect ${code} ${target}` : `read ${code}`;
  return Object.assign(new Error(message), { errno: -constants.errno[code], code, syscall });
}

export function undiciError(name: string, code: string, message: string): Error {
  return Object.assign(new Error(message), { name, code });
}

export function cutOffError(): Error {
  return undiciError("SocketError", "UND_ERR_SOCKET", "other side closed");
}

/** undici's default: all that ends a fetch that has no timeout of its own. */
export const HEADERS_TIMEOUT_MS = 300_000;

export function headersTimeoutError(): Error {
  return undiciError("HeadersTimeoutError", "UND_ERR_HEADERS_TIMEOUT", "Headers Timeout Error");
}

export function targetOf(address: string | URL): string {
  const url = new URL(address);
  return `${url.hostname}:${portOf(url)}`;
}

export function portOf(url: URL): number {
  return Number(url.port || (url.protocol === "https:" ? 443 : 80));
}

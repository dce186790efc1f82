import { constants } from "node:os";
import type { BrokenLink } from "../../../../simulator/http/responses.ts";

/** The error that Node gives for a connection to `host:port` that is refused or reset. */
export function linkError(code: BrokenLink["code"], target: string): Error {
  const syscall = code === "ECONNREFUSED" ? "connect" : "read";
  const message = code === "ECONNREFUSED" ? `connect ${code} ${target}` : `read ${code}`;
  return Object.assign(new Error(message), { errno: -constants.errno[code], code, syscall });
}

export function portOf(url: URL): number {
  return Number(url.port || (url.protocol === "https:" ? 443 : 80));
}

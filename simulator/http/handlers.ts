/** Mounts the gateway in msw. */
import { constants } from "node:os";
import { type HttpHandler, http } from "msw";
import { ACCOUNTS_PATH, type Gateway } from "./gateway.ts";
import { BrokenLink } from "./responses.ts";

/**
 * msw gives every client the same error, and only passes on one that has `code` and `errno`. Callers of
 * fetch look for a TypeError with a `cause`, and callers of node:http for a `code`, so this has both.
 */
function networkError(cause: BrokenLink): TypeError {
  const { code } = cause;
  return Object.assign(new TypeError("fetch failed", { cause }), { code, errno: -constants.errno[code] });
}

/** Takes every request for an account's routes at one of the origins, and leaves other paths to other handlers. */
export function gatewayHandler(origins: readonly string[], gateway: Gateway): HttpHandler {
  const isRoute = (url: URL): boolean => origins.includes(url.origin) && url.pathname.includes(ACCOUNTS_PATH);
  return http.all(
    ({ request }) => isRoute(new URL(request.url)),
    ({ request }) =>
      gateway(request).catch((error: unknown) => {
        throw error instanceof BrokenLink ? networkError(error) : error;
      }),
  );
}

/** Mounts the gateway in msw. */

import { constants } from "node:os";
import { HttpHandler, type RequestHandler } from "msw";
import { isMetaApiHost } from "./dialect.ts";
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

export function isGatewayUrl(origins: readonly string[], url: URL): boolean {
  return (origins.includes(url.origin) || isMetaApiHost(url)) && url.pathname.includes(ACCOUNTS_PATH);
}

type Run = RequestHandler["run"];

/** Takes every request for an account's routes at one of the origins or at MetaApi's, and leaves other paths to other handlers. */
export class GatewayHandler extends HttpHandler {
  constructor(
    private readonly origins: readonly string[],
    private readonly gateway: Gateway,
  ) {
    super(/.+/, `${origins[0]}*${ACCOUNTS_PATH}*`, () => undefined);
  }

  /** msw's own would copy the request and parse its cookies, which takes longer than the trade. */
  override async run({ request, requestId }: Parameters<Run>[0]): ReturnType<HttpHandler["run"]> {
    if (!isGatewayUrl(this.origins, new URL(request.url))) return null;
    this.isUsed = true;
    const response = await this.gateway(request).catch((error: unknown) => {
      throw error instanceof BrokenLink ? networkError(error) : error;
    });
    return { handler: this, request, requestId, response };
  }
}

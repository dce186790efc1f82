/**
 * The HTTP gateway as a function from `Request` to `Response`. It only translates: idempotency, rate limits
 * and faults all happen behind the connection.
 */
import type { Connection, Simulation } from "../contract.ts";
import type { Route } from "./call.ts";
import { type Dialect, isMetaApiHost } from "./dialect.ts";
import { checkParameters } from "./query.ts";
import { errorResponse, Refusal } from "./responses.ts";
import { ROUTES } from "./routes.ts";

export const ACCOUNTS_PATH = "/users/current/accounts/";

export interface GatewayOptions {
  readonly simulation: Simulation;
  readonly connection: Connection;
  /** What a request must present. Left out, any token will do; with no id, each id is an account. */
  readonly credentials?: { readonly accountId?: string; readonly token: string };
  /** The signal whose `onSignal` call is making the request. Asked as the request comes in. */
  readonly origin?: () => string | undefined;
}

/**
 * A broken link comes out in one of four ways:
 * - refused: the promise rejects with a `BrokenLink` whose code is ECONNREFUSED;
 * - reset: the same, with ECONNRESET;
 * - garbled: a 200 whose body gives a few bytes and then fails with a `BrokenLink`;
 * - silence: the promise never settles.
 */
export type Gateway = (request: Request) => Promise<Response>;

const PATTERNS = ROUTES.map((route) => ({
  route,
  pattern: new RegExp(`^${route.path.replace(/\{\w+\}/g, "([^/]+)")}/?$`),
}));

/** Whatever comes before the accounts path is the prefix at which the gateway is mounted. */
const ACCOUNT_PATTERN = new RegExp(`${ACCOUNTS_PATH}([^/]+)(.*)$`);

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    throw new Refusal(400, `"${segment}" in the path is not properly percent-encoded.`);
  }
}

function findRoute(method: string, path: string, dialect: Dialect): [route: Route, segments: string[]] {
  for (const { route, pattern } of PATTERNS) {
    const match = route.method === method && (route.dialect ?? dialect) === dialect && pattern.exec(path);
    if (match) return [route, match.slice(1).map(decode)];
  }
  const isOwn = PATTERNS.some(({ route, pattern }) => route.method === method && pattern.test(path));
  throw new Refusal(
    404,
    `The route ${method} ${path || "/"} is ${isOwn ? "fillproof's own, and MetaApi does not have it" : "not simulated"}.`,
  );
}

function serve(
  request: Request,
  { simulation: whole, connection: first, credentials: ours, origin }: GatewayOptions,
): ReturnType<Route["serve"]> {
  const url = new URL(request.url);
  const { pathname, searchParams: search } = url;
  // A bot that calls MetaApi's own hosts has its own token and account id too.
  const credentials = isMetaApiHost(url) ? undefined : ours;
  if (credentials && request.headers.get("auth-token") !== credentials.token) {
    throw new Refusal(401, "The auth-token header is missing or wrong.");
  }
  const [, accountId, path] = ACCOUNT_PATTERN.exec(pathname) ?? [];
  if (accountId === undefined || path === undefined) {
    throw new Refusal(
      404,
      `The route ${request.method} ${pathname} is not simulated. Routes begin with ${ACCOUNTS_PATH}{accountId}.`,
    );
  }
  if (credentials?.accountId !== undefined && decode(accountId) !== credentials.accountId) {
    throw new Refusal(404, `There is no account ${accountId}. The simulated one is ${credentials.accountId}.`);
  }
  const connection = first.account(decode(accountId));
  const simulation = whole.seenFrom(connection);
  const dialect = isMetaApiHost(url) ? "metaapi" : (simulation.world.venue.gateway ?? "fillproof");
  const [route, segments] = findRoute(request.method, path, dialect);
  checkParameters(search, route.parameters ?? []);
  return route.serve(
    { request, search, simulation, connection, origin: origin?.(), dialect, accountId: decode(accountId) },
    ...segments,
  );
}

export function createGateway(options: GatewayOptions): Gateway {
  return async (request) => {
    try {
      return await serve(request, options);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      // The request leaves no other trace, and a bot that swallows the error would seem to have sent nothing.
      options.simulation.record({
        type: "note",
        note: { message: `The gateway answered ${error.status}: ${error.message}` },
      });
      return errorResponse(error.status, error.message);
    }
  };
}

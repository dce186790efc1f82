/** The routes of a server, to show to a user who has yet to write a webhook. */
import { channel } from "node:diagnostics_channel";
import type { Server } from "node:http";

interface Layer {
  readonly route?: { readonly path: unknown; readonly methods: Readonly<Record<string, boolean>> };
  readonly handle?: { readonly stack?: readonly Layer[] };
  readonly path?: string;
  /** Older versions give true, and set `path`. */
  match(path: string): boolean | { readonly path: string };
}

interface Fastify {
  readonly server: Server;
  addHook(name: "onRoute", hook: (route: { method: string | string[]; url: string }) => void): void;
}

const fastifyRoutes = new WeakMap<Server, string[]>();

function pathsIn(code: string): string[] {
  return [...new Set([...code.matchAll(/["'`](\/[\w./-]*)["'`]/g)].map(([, path = ""]) => path))];
}

function prefixIn(path: string, layer: Layer): string | undefined {
  const match = layer.match(path);
  return match ? (match === true ? layer : match).path?.replace(/\/$/, "") : undefined;
}

/** Express keeps no router's prefix, so it is looked for among the paths that the bot's code spells out. */
function expressRoutes(stack: readonly Layer[], paths: readonly string[]): string[] {
  return stack.flatMap((layer) => {
    const { route, handle } = layer;
    if (route) {
      const methods = Object.keys(route.methods).map((method) => method.replace("_", "").toUpperCase());
      return [route.path].flat().flatMap((path) => methods.map((method) => `${method} ${path}`));
    }
    if (!handle?.stack) return [];
    const prefix = ["/", ...paths].map((path) => prefixIn(path, layer)).find((found) => found !== undefined) ?? "/…";
    return expressRoutes(handle.stack, paths).map((route) => route.replace(" ", ` ${prefix}`).replace(/(\S)\/$/, "$1"));
  });
}

/** `code` is the bot's own. */
export function routesOf(server: Server, code: string): string[] {
  const own = fastifyRoutes.get(server);
  if (own) return own;
  const [handler] = server.listeners("request");
  if (!handler) return [];
  // Express 4 throws when it is asked for `router` by that name.
  const router = Reflect.get(handler, "lazyrouter" in handler ? "_router" : "router") as Layer["handle"];
  const routes = router?.stack
    ? expressRoutes(router.stack, pathsIn(code))
    : pathsIn(String(handler)).map((path) => `ALL ${path}`);
  return [...new Set(routes)];
}

/** Fastify tells its routes only to a hook that is there before them. */
export async function watchingFastify<T>(task: () => Promise<T>): Promise<T> {
  const made = channel("fastify.initialization");
  const watch = (message: unknown): void => {
    const { fastify } = message as { fastify: Fastify };
    const routes: string[] = [];
    fastifyRoutes.set(fastify.server, routes);
    fastify.addHook("onRoute", ({ method, url }) => {
      for (const one of [method].flat()) if (one !== "HEAD") routes.push(`${one} ${url}`);
    });
  };
  made.subscribe(watch);
  try {
    return await task();
  } finally {
    made.unsubscribe(watch);
  }
}

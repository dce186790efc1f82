/** All that a bot can reach over HTTP: the gateway, and the user's stubs. Other hosts give a harmless answer. */
import { getResponse, type RequestHandler } from "msw";
import { type Clock, sleep } from "../../../engine/ports/index.ts";
import type { Simulation } from "../../../simulator/contract.ts";
import type { BufferedRequest } from "../../../simulator/gateway/buffered-request.ts";
import { createGateway } from "../../../simulator/gateway/gateway.ts";
import { GatewayHandler, isGatewayUrl } from "../../../simulator/gateway/handlers.ts";
import { BrokenLink } from "../../../simulator/gateway/responses.ts";
import type { BlockedOutcome } from "../../../simulator/history.ts";
import type { BotContext } from "../../run/bot.ts";
import type { Incarnation } from "../../run/incarnation.ts";
import { harmlessAnswer } from "../surroundings/harmless-answers.ts";
import { DEFAULT_BASE_URL } from "./environment.ts";
import type { Activity } from "./program/activity.ts";
import { callSite } from "./program/call-site.ts";

/** For answers that did not cross the simulated link. With none, a retry loop with no pause would freeze time. */
const OTHER_LATENCY_MS = 50;

const NEVER = (): Promise<never> => new Promise(() => {});

export interface NetworkOptions {
  readonly http: BotContext["http"];
  /** A bot with a hard-coded host has its own token and account id too. */
  readonly anyCredentials: boolean;
  readonly stubs: () => RequestHandler[];
  /** The signal whose call is running now. */
  readonly origin: () => string | undefined;
}

/** The life of a bot that a network serves. */
interface Client {
  readonly incarnation: Incarnation;
  readonly simulation: Simulation;
  readonly clock: Clock;
  readonly activity: Activity | undefined;
  /** Set for a program. */
  readonly argv: readonly string[] | undefined;
  block(target: string, outcome: BlockedOutcome): void;
}

export interface Network {
  isGateway(url: URL): boolean;
  /** Fails as the gateway does, and never settles for a bot that has crashed. */
  send(request: BufferedRequest): Promise<Response>;
}

export function createNetwork(bot: Client, options: NetworkOptions): Network {
  const { http, anyCredentials, stubs } = options;
  const { incarnation, simulation, clock } = bot;
  const credentials = anyCredentials ? undefined : { token: http.token };
  const gateway = createGateway({
    simulation,
    connection: incarnation.connection,
    credentials,
    origin: options.origin,
  });
  const origins = [new URL(http.baseUrl).origin, DEFAULT_BASE_URL];
  const mounted = [new GatewayHandler(origins, gateway)];

  async function fromGateway(request: Request): Promise<Response | undefined> {
    const sentMs = clock.monotonicMs();
    const response = await getResponse(mounted, request).catch((error: Error) => {
      throw error.cause instanceof BrokenLink ? error.cause : error;
    });
    if (!response?.ok && clock.monotonicMs() === sentMs) await sleep(clock, OTHER_LATENCY_MS);
    return response;
  }

  async function fromElsewhere(request: Request): Promise<Response> {
    const { origin } = new URL(request.url);
    const response = await getResponse(stubs(), request).catch((error: unknown) => {
      incarnation.note(`A stub for ${origin} threw: ${String(error)}`);
      return new Response(String(error), { status: 500 });
    });
    if (response?.type === "error") throw new BrokenLink("ECONNRESET");
    if (response && response.headers.get("x-msw-intention") !== "passthrough") return response;
    if (origins.includes(origin)) return gateway(request);
    return harmless(request);
  }

  async function harmless(request: Request): Promise<Response> {
    const { origin, search } = new URL(request.url);
    const { outcome, status, type, body, heldFor } = harmlessAnswer(request.method, request.url);
    // Only the origin: paths and queries often hold secrets, and reports get shared.
    bot.block(origin, outcome);
    const held = heldFor && new RegExp(heldFor).exec(`${search} ${request.bodyUsed ? "" : await request.text()}`);
    await sleep(clock, held ? Number(held[1]) * 1000 : OTHER_LATENCY_MS);
    return new Response(body || null, { status, headers: { "content-type": type } });
  }

  async function route(request: BufferedRequest): Promise<Response> {
    return (await fromGateway(request)) ?? (incarnation.alive ? fromElsewhere(request.withStream()) : NEVER());
  }

  /** A request keeps a program alive until it is answered or given up. */
  function watched(request: BufferedRequest, activity: Activity): Promise<Response> {
    const look = (): void =>
      void (isGatewayUrl(origins, new URL(request.url)) && incarnation.alive && activity.onLook());
    const release = activity.hold(() => request.hungUp);
    look();
    return route(request).finally(() => {
      release();
      look();
    });
  }

  return {
    isGateway: (url) => isGatewayUrl(origins, url),
    send(request) {
      if (!incarnation.alive) return NEVER();
      if (bot.argv && request.method === "POST") request.calledFrom = callSite();
      return (bot.activity ? watched(request, bot.activity) : route(request)).then(
        (response) => (incarnation.alive ? response : NEVER()),
        (error: unknown) => (incarnation.alive ? Promise.reject(error) : NEVER()),
      );
    },
  };
}

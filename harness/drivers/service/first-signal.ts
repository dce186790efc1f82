/** Why a service did not trade on its first signal, with nothing wrong at the broker. */

import { gatewayRefusalIn } from "../../../reports/story/turned-away.ts";
import type { Webhook } from "../../../scenarios/webhook.ts";
import { claimsSuccess } from "../../../simulator/certainty.ts";
import type { History } from "../../../simulator/history.ts";
import { specOf } from "../../../simulator/market/market.ts";
import { ordinaryName } from "../../../simulator/market/ordinary-symbols.ts";
import type { World } from "../../../simulator/world.ts";

const LAST_LINES = 8;

export interface Listening {
  readonly port: number;
  /** Such as `POST /alert`. */
  readonly routes: readonly string[];
}

const MOST_ROUTES = 12;
const LIKELY = [/webhook|alert|signal|tradingview/i, /trade|order|buy/i];
const CLOSING = /close|exit/i;

function takesBody(route: string): boolean {
  return /^(POST|PUT|ALL) /.test(route);
}

function routesPhrase({ port, routes }: Listening): string {
  const shown = [...routes.filter(takesBody), ...routes.filter((route) => !takesBody(route))].slice(0, MOST_ROUTES);
  const more = routes.length > shown.length ? ` and ${routes.length - shown.length} more` : "";
  return `It listens on port ${port}${routes.length > 0 ? `, with the routes ${shown.join(", ")}${more}` : ""}.`;
}

/** For a program that listens, and was given no webhook. */
export function webhookAdvice(listening: Listening): string {
  const paths = listening.routes.filter(takesBody).map((route) => route.slice(route.indexOf(" ") + 1));
  const opening = paths.filter((one) => !CLOSING.test(one));
  const closing = paths.find((one) => CLOSING.test(one));
  const path = LIKELY.map((words) => opening.find((one) => words.test(one))).find(Boolean) ?? opening[0] ?? "/webhook";
  const close = `{ path: ${JSON.stringify(closing)}, body: { ticket: "{{ticket}}" } }`;
  const actions = closing === undefined ? "" : `, actions: { close: ${close} }`;
  const body = ["id", "side", "symbol", "volume"].map((name) => `${name}: "{{${name}}}"`).join(", ");
  return (
    `${routesPhrase(listening)} To send it signals, put this in fillproof.config.yaml, with the names of the fields ` +
    `that it reads: webhook: { path: ${JSON.stringify(path)}, body: { ${body} }${actions} }`
  );
}

function adviceOn(status: number | undefined): string {
  if (status === undefined)
    return "See that this is the route which trades, that the body has the fields it reads, and that no dry-run switch is on. Settings go under env in the config.";
  if (status === 404 || status === 405 || (status >= 300 && status < 400))
    return "Correct the webhook's path or method.";
  if (status === 401 || status === 403)
    return "Put the secret that it expects in the webhook's headers or body, and in env.";
  return "Give the webhook's body the fields that the service reads. If it trades one symbol only, give that as the webhook's symbol.";
}

function symbolAdvice(symbol: string): string {
  return `It asked for ${symbol}, which fillproof does not have. Add to the config: symbols: { "${symbol}": { like: ${ordinaryName(symbol.slice(0, 6)) ?? "EURUSD"} } }`;
}

/** The most telling facts first. */
export function whyNoOrder(
  history: History,
  world: World,
  { message }: Webhook,
  listening: Listening | undefined,
): string {
  const notes = history.flatMap((event) => (event.type === "note" ? event.note.message : []));
  const turnedAway = gatewayRefusalIn(history);
  const trouble = history.find((event) => event.type === "exception");
  const refusals = history.flatMap((event) =>
    event.type === "execution" && !claimsSuccess(event.result.retcode)
      ? `The broker refused its order: ${event.result.retcode} ${event.result.message}.`
      : [],
  );
  const unreached = history.flatMap((event) => {
    if (event.type === "request" && event.body.action === "open" && !specOf(world, event.body.symbol))
      return symbolAdvice(event.body.symbol);
    if (event.type !== "blocked" || event.outcome === "answered") return [];
    if (event.outcome === "no-symbol") return symbolAdvice(event.target);
    const isLocal = /^(localhost|127\.0\.0\.1|::1):/.test(event.target);
    const remedy = event.target.startsWith("http")
      ? " If that is its broker, give it as baseUrl."
      : isLocal
        ? " If that is its database, open the port with allowPorts."
        : "";
    return `It did not reach ${event.target}.${remedy}`;
  });
  const death = history.find((event) => event.type === "died");
  const printed = history.flatMap((event) => (event.type === "output" ? event.text.split("\n") : [])).filter(Boolean);
  const wasSent = history.some(({ type }) => type === "signal");
  const hasTried = trouble !== undefined || turnedAway !== undefined || refusals.length > 0;
  const facts = [
    ...(turnedAway ? [turnedAway] : []),
    ...refusals,
    ...(trouble?.status
      ? [`It answered ${message.method} ${message.path.replace(/\?.*/, "")} with ${trouble.message}`]
      : []),
    ...notes,
    ...unreached,
    ...(death && wasSent ? [`It stopped: ${death.reason}`] : []),
    ...(trouble?.stack ? [trouble.stack] : []),
    ...(listening && (trouble?.status === 404 || trouble?.status === 405 || !hasTried)
      ? [routesPhrase(listening)]
      : []),
  ];
  return [
    wasSent ? "had no order accepted for its first signal." : `never listened on the webhook's port: ${death?.reason}.`,
    ...new Set(facts),
    ...(printed.length > 0
      ? ["Its last lines:", ...printed.slice(-LAST_LINES).map((line) => `  ${line.slice(0, 300)}`)]
      : []),
    ...(refusals.length > 0 || turnedAway ? [] : [adviceOn(trouble?.status)]),
  ].join("\n");
}

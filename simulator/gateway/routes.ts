/** Each route under an account's prefix, and the call on the connection that it stands for. */
import type { Answer, Health, TradeOptions, TradeResult } from "../../engine/ports/index.ts";
import { BufferedRequest } from "./buffered-request.ts";
import { type Call, failed, get, hangUpOf, only, type Route, read, records } from "./call.ts";
import { metaApiTradeAnswer, NOT_CONNECTED_YET } from "./dialect.ts";
import { eventStream } from "./event-stream.ts";
import { LIST_ROUTES } from "./list-routes.ts";
import { MARKET_ROUTES } from "./market-routes.ts";
import { jsonResponse } from "./responses.ts";
import { parseTrade, withoutUndefined } from "./trade-body.ts";
import { tradeReply, type WireRecord } from "./wire.ts";

async function trade(call: Call): Promise<Response> {
  const { request, simulation, connection, origin, dialect } = call;
  const body = parseTrade(await request.text(), simulation, dialect);
  const options = withoutUndefined<TradeOptions>({
    key: request.headers.get("idempotency-key") ?? undefined,
    actor: request.headers.get("x-actor") ?? undefined,
    reason: request.headers.get("x-reason") ?? undefined,
  });
  const calledFrom = request instanceof BufferedRequest ? request.calledFrom : undefined;
  const linked = await new Promise<Answer<TradeResult>>((resolve) =>
    connection.trade(
      { body, options: Object.keys(options).length > 0 ? options : undefined, origin, calledFrom },
      resolve,
      hangUpOf(call),
    ),
  );
  const answer = dialect === "metaapi" ? metaApiTradeAnswer(linked) : linked;
  if (!answer.ok) return failed(call, answer.failure);
  return jsonResponse(tradeReply(answer.value), 200, answer.value.replayed ? { "idempotent-replayed": "true" } : {});
}

/** MetaApi asks the terminal for the time, so it has none to give while that is not connected. */
function metaApiTime(call: Call): Promise<Response> {
  return read(call, "health", undefined, ({ healthy, serverTimeMs }) =>
    healthy ? records(call).times(serverTimeMs) : failed(call, NOT_CONNECTED_YET),
  );
}

/** The account as MetaApi's provisioning host has it. It is always deployed. */
function provisioned({ accountId, simulation }: Call, { healthy }: Health): WireRecord {
  const connectionStatus = healthy ? "CONNECTED" : "DISCONNECTED_FROM_BROKER";
  const names = { _id: accountId, login: simulation.world.venue.accountId, name: "fillproof", server: "fillproof" };
  return { ...names, magic: 0, type: "cloud-g2", region: "new-york", state: "DEPLOYED", connectionStatus };
}

const health: Route["serve"] = (call) => read(call, "health", undefined, records(call).health);

export const ROUTES: readonly Route[] = [
  { method: "POST", path: "/trade", serve: trade },
  ...LIST_ROUTES,
  ...MARKET_ROUTES,
  // The second is its name in MetaApi's older pages.
  ...["/account-information", "/accountInformation"].map((path) =>
    get(path, (call) => read(call, "account", undefined, records(call).account)),
  ),
  get("", (call) => read(call, "health", undefined, (state) => provisioned(call, state))),
  {
    method: "POST",
    path: "/deploy",
    parameters: ["executeForAllReplicas"],
    serve: (call) => read(call, "health", undefined, () => new Response(null, { status: 204 })),
  },
  ...only("metaapi", [get("/server-time", metaApiTime)]),
  ...only("fillproof", [
    get("/server-time", health),
    get("/health", health),
    get("/snapshot", (call) => read(call, "snapshot", undefined, records(call).snapshot)),
    get("/events", (call) => eventStream(call.connection, records(call))),
  ]),
];

/** The simulated broker in real time, for clients in any language. */
import type { RequestListener } from "node:http";
import { unescape as percentDecode } from "node:querystring";
import type { Cell } from "../../scenarios/cell.ts";
import { ACCOUNTS_PATH } from "../../simulator/gateway/gateway.ts";
import { gatewayListener } from "../../simulator/gateway/listener.ts";
import { DEFAULT_SEED } from "../campaigns/cells/cell-report.ts";
import { listenOnLoopback, newToken, turnAway } from "../run/real-time/loopback.ts";
import { Accounts } from "./accounts.ts";
import { ADMIN_PATH, serveAdmin } from "./admin.ts";

const MAX_EVENTS = 1_000_000;
const ROUTE = new RegExp(`^(${ADMIN_PATH}|${ACCOUNTS_PATH})([^/?]+)([^?]*)`);

export interface ServerOptions {
  /** Any free one if left out. */
  readonly port?: number;
  /** A random one if left out. */
  readonly token?: string;
  readonly seed?: string;
  /** What the main account plays. */
  readonly cell?: Cell;
  /** The longest that an account's history may grow. */
  readonly maxEvents?: number;
}

export interface BrokerServer {
  readonly baseUrl: string;
  readonly accountId: string;
  readonly token: string;
  close(): Promise<void>;
}

function router(accounts: Accounts, maxEvents: number): RequestListener {
  return (incoming, outgoing) => {
    const [, prefix, segment = "", path = ""] = ROUTE.exec(incoming.url ?? "") ?? [];
    if (!prefix) {
      const routes = `${ACCOUNTS_PATH}{accountId} or ${ADMIN_PATH}{accountId}`;
      return turnAway(outgoing, 404, `The route ${incoming.url} is not simulated. Routes begin with ${routes}.`);
    }
    const id = percentDecode(segment);
    const account = accounts.get(id);
    if (!account) return turnAway(outgoing, 404, `There is no account ${id}. Use one of ${accounts.ids.join(", ")}.`);
    const isFull = account.history().length >= maxEvents;
    const isAdmin = prefix === ADMIN_PATH;
    // Dropping old events would make room too, but a verdict on part of a history could be a false pass.
    if (isFull && (!isAdmin || path === "/claims" || path === "/faults")) {
      return turnAway(outgoing, 507, `The history is full at ${maxEvents} events. POST ${ADMIN_PATH}${segment}/reset.`);
    }
    if (!isAdmin) return account.serve(incoming, outgoing);
    return gatewayListener((request) => serveAdmin(accounts, id, path, request))(incoming, outgoing);
  };
}

export async function startServer(options: ServerOptions = {}): Promise<BrokerServer> {
  const { port = 0, token = newToken(), seed = DEFAULT_SEED, cell, maxEvents = MAX_EVENTS } = options;
  const accounts = new Accounts(seed, cell);
  const loopback = await listenOnLoopback({ port, token, listener: router(accounts, maxEvents) });
  return {
    baseUrl: loopback.baseUrl,
    accountId: accounts.mainId,
    token,
    async close() {
      await loopback.close();
      accounts.close();
    },
  };
}

/** What a bot gets for `metaapi.cloud-sdk`. It is written from the SDK's public documentation. */
import type { BotProcess } from "../bot-process.ts";
import { anyScope } from "../scope.ts";
import { ApiError, TimeoutError, TradeError } from "./errors.ts";
import { namingWhatItLacks } from "./lacking.ts";
import { Link, type Row, type SdkOptions } from "./link.ts";
import { SynchronizationListener } from "./listeners.ts";
import { rpcConnection, segment } from "./rpc.ts";
import { streamingConnection } from "./streaming.ts";

export function isMetaApiSdk(id: string): boolean {
  return /^metaapi\.cloud-sdk(\/|$)/.test(id);
}

/** Bots look for these to learn which kind of connection they have. */
const STREAMING_ONLY = ["terminalState", "historyStorage", "healthMonitor", "synchronized"];
const UNSET_ON_ACCOUNT = ["provisioningProfileId", "accountInformation", "broker", "currency", "balance", "equity"];

/** It is deployed and connected from the start, as a running service finds it. */
function openAccount(link: Link, details: Row = {}): object {
  const { accountId: id } = link;
  const nothing = async (): Promise<void> => {};
  const fields = {
    ...{
      id,
      login: id,
      name: "fillproof",
      server: "fillproof",
      platform: "mt5",
      version: 5,
      type: "cloud-g2",
      magic: 0,
    },
    ...{ region: "new-york", reliability: "high", baseCurrency: "USD", manualTrades: false, tags: [], metadata: {} },
    ...{ replicas: [], connections: [], copyFactoryRoles: [], userId: "fillproof", ...details },
    ...{ state: "DEPLOYED", connectionStatus: "CONNECTED" },
    ...{ reload: nothing, deploy: nothing, redeploy: nothing, undeploy: nothing, update: nothing },
    ...{ waitDeployed: nothing, waitConnected: nothing, waitUndeployed: nothing },
    getRPCConnection: () => namingWhatItLacks("connection", rpcConnection(link, account), STREAMING_ONLY),
    getStreamingConnection: () => namingWhatItLacks("connection", streamingConnection(link, account)),
    getHistoricalCandles(symbol: string, timeframe: string, startTime?: Date, limit = 1000) {
      const path = `/historical-market-data/symbols/${segment(symbol)}/timeframes/${segment(timeframe)}/candles`;
      return link.read(`${path}?limit=${limit}${startTime ? `&startTime=${segment(startTime)}` : ""}`);
    },
  };
  const account: object = namingWhatItLacks("account", fields, UNSET_ON_ACCOUNT);
  return account;
}

function accountApi(bot: BotProcess, options: SdkOptions) {
  const ownId = bot.simulation.world.venue.accountId;
  const open = (id: unknown, details?: Row): object =>
    openAccount(new Link(bot, String(id || ownId), options), details);
  const all = async (): Promise<object[]> => [open(ownId)];
  return {
    getAccount: async (id: unknown) => open(id),
    getAccountByToken: async () => open(ownId),
    getAccounts: all,
    getAccountsWithInfiniteScrollPagination: all,
    getAccountsWithClassicPagination: async () => ({ count: 1, items: await all() }),
    createAccount: async ({ password: _, ...details }: Row) => open(details.login, details),
  };
}

/** A class of the SDK that has no stand-in. To make one is harmless. */
function lackingClass(name: string): unknown {
  return new Proxy(class {}, { construct: () => namingWhatItLacks(name, {}) });
}

const Constructor = new Proxy(class MetaApi {}, {
  construct(_, [, options]: [unknown, SdkOptions | undefined]) {
    const metatraderAccountApi = namingWhatItLacks(
      "metatraderAccountApi",
      accountApi(anyScope()?.bot as BotProcess, options ?? {}),
    );
    return namingWhatItLacks("api", { metatraderAccountApi, close() {} });
  },
});

/** The class is its own default export, so that each way to import or require it gives something that works. */
export const SDK: unknown = Object.assign(Constructor, {
  __esModule: true,
  default: Constructor,
  MetaApi: Constructor,
  enableLog4jsLogging() {},
  SynchronizationListener,
  ApiError,
  TimeoutError,
  TradeError,
  ...Object.fromEntries(
    ["CopyFactory", "MetaStats", "RiskManagement", "HistoryStorage", "MemoryHistoryStorage"].map((name) => [
      name,
      lackingClass(name),
    ]),
  ),
});

/** The SDK's link to one account: the gateway's MetaApi routes, with the SDK's timeouts and retries. */
import { BufferedRequest } from "../../../../simulator/gateway/buffered-request.ts";
import { ACCOUNTS_PATH } from "../../../../simulator/gateway/gateway.ts";
import { BrokenLink } from "../../../../simulator/gateway/responses.ts";
import type { BotProcess } from "../bot-process.ts";
import { setBotTimer } from "../sandbox/timers.ts";
import { botScope } from "../scope.ts";
import { ApiError, errorOf, TimeoutError, TradeError } from "./errors.ts";

const HOST = "https://mt-client-api-v1.new-york.agiliumtrade.ai";
const LONGEST_RECONNECT_MS = 30_000;
/** Placed, done, done in part, and no changes. */
const SUCCESSES = [10008, 10009, 10010, 10025];

export type Row = Record<string, unknown>;

/** What `new MetaApi(token, options)` takes, as far as it bears on a run. */
export interface SdkOptions {
  readonly requestTimeout?: number;
  readonly retryOpts?: {
    readonly retries?: number;
    readonly minDelayInSeconds?: number;
    readonly maxDelayInSeconds?: number;
  };
}

/** The SDK gives times as dates, but for those on the broker's clock. */
export function withDates<T>(json: string): T {
  return JSON.parse(json, (key, value) =>
    typeof value === "string" && /time$/i.test(key) && !/brokerTime$/i.test(key) ? new Date(value) : value,
  );
}

export class Link {
  constructor(
    readonly bot: BotProcess,
    readonly accountId: string,
    private readonly options: SdkOptions,
  ) {}

  after(delayMs: number, callback: () => void): NodeJS.Timeout {
    return setBotTimer(botScope() ?? { bot: this.bot }, callback, delayMs);
  }

  sleep(delayMs: number): Promise<void> {
    return new Promise((resolve) => this.after(delayMs, resolve));
  }

  /** Tried again after a timeout or a server's error, with pauses that double. */
  async read<T = Row>(path: string, body?: object): Promise<T> {
    const { retries = 5, minDelayInSeconds = 1, maxDelayInSeconds = 30 } = this.options.retryOpts ?? {};
    for (let tries = 0; ; tries++) {
      try {
        return await this.request<T>(path, body);
      } catch (error) {
        const { status = 500, metadata } = error instanceof ApiError ? error : ({} as Partial<ApiError>);
        if (tries >= retries || (status < 500 && status !== 429)) throw error;
        const toldMs = Date.parse(metadata?.recommendedRetryTime ?? "") - this.bot.clock.wallMs();
        await this.sleep(toldMs > 0 ? toldMs : 1000 * Math.min(minDelayInSeconds * 2 ** tries, maxDelayInSeconds));
      }
    }
  }

  /** Never tried again, since it may have been carried out. */
  async trade(body: Row): Promise<Row> {
    const result = await this.request<Row & Pick<TradeError, "message" | "numericCode" | "stringCode">>("/trade", body);
    if (SUCCESSES.includes(result.numericCode)) return result;
    throw new TradeError(result.message, result.numericCode, result.stringCode);
  }

  /** While the SDK cannot connect it holds a request for as long as that lasts, and then sends it. */
  async request<T>(path: string, body?: object): Promise<T> {
    for (let waitMs = 1000; ; waitMs = Math.min(2 * waitMs, LONGEST_RECONNECT_MS)) {
      try {
        return await this.send<T>(path, body);
      } catch (error) {
        if (!(error instanceof BrokenLink)) throw error;
        if (waitMs === 1000 && path === "/trade")
          this.bot.incarnation.note("MetaApi's SDK holds the trade until it has reconnected");
        await this.sleep(waitMs);
      }
    }
  }

  private send<T>(path: string, body: object | undefined): Promise<T> {
    const url = `${HOST}${ACCOUNTS_PATH}${encodeURIComponent(this.accountId)}${path}`;
    const request = new BufferedRequest(
      url,
      { method: body ? "POST" : "GET" },
      Buffer.from(body ? JSON.stringify(body) : ""),
    );
    const { requestTimeout = 60 } = this.options;
    return new Promise((resolve, reject) => {
      const timer = this.after(requestTimeout * 1000, () => {
        request.hungUp = true;
        reject(new TimeoutError(`MetaApi gave no answer within ${requestTimeout} s`));
      });
      const answer = async (response: Response): Promise<void> => {
        const text = await response.text();
        timer.close();
        if (response.ok) resolve(withDates<T>(text));
        else reject(errorOf(response.status, text));
      };
      this.bot.network
        .send(request)
        .then(answer)
        .catch((error: unknown) => {
          // A socket that breaks with a request under way loses the answer, and the SDK waits out its timeout.
          if (error instanceof BrokenLink && error.code === "ECONNRESET") return;
          timer.close();
          reject(error);
        });
    });
  }
}

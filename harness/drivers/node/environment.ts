/** Where the gateway is, and the environment in which a bot finds it. */
import { InputError } from "../../../scenarios/input-error.ts";
import { ACCOUNTS_PATH } from "../../../simulator/gateway/gateway.ts";
import type { BotContext } from "../../run/bot.ts";

/** No `.invalid` name resolves, so this address leads nowhere outside a run. */
export const DEFAULT_BASE_URL = "https://broker.fillproof.invalid";
export const TOKEN = "fillproof-token";

/** What comes before the gateway's routes, from any URL at or below it. */
export function readBaseUrl(text: string): string {
  const url = URL.canParse(text) ? new URL(text) : undefined;
  if (url?.protocol !== "http:" && url?.protocol !== "https:") {
    throw new InputError(
      `The base URL "${text}" must begin with http:// or https://, as in https://broker.example.com`,
    );
  }
  const [prefix = ""] = `${url.pathname}/`.split(ACCOUNTS_PATH);
  return url.origin + prefix.replace(/\/+$/, "");
}

type Source = Pick<BotContext, "http" | "stateDir">;

const VARIABLES = new Map<string, (source: Source) => string>([
  ["FILLPROOF_BASE_URL", ({ http }) => http.baseUrl],
  ["FILLPROOF_ACCOUNT_ID", ({ http }) => http.accountId],
  ["FILLPROOF_TOKEN", ({ http }) => http.token],
  ["FILLPROOF_STATE_DIR", ({ stateDir }) => stateDir],
]);

const REFERENCE = /\$\{(FILLPROOF_\w*)\}|\$(FILLPROOF_\w*)/g;

function expand(name: string, value: string, source: Source): string {
  return value.replace(REFERENCE, (reference, braced?: string, bare?: string) => {
    const read = VARIABLES.get(braced ?? bare ?? "");
    if (read) return read(source);
    throw new InputError(`${name} refers to ${reference}, which is not one of ${[...VARIABLES.keys()].join(", ")}`);
  });
}

/** Naming the state folder creates it, which most runs need not pay for. */
function setLazily(env: NodeJS.ProcessEnv, name: string, get: () => string): void {
  const set = (value: string): unknown => Object.defineProperty(env, name, { value, writable: true });
  Object.defineProperty(env, name, { get, set, enumerable: true, configurable: true });
}

/** Checks the user's settings now, and gives a function that makes each life its own copy of the environment. */
export function botEnvironment(settings: Readonly<Record<string, string>> = {}): (source: Source) => NodeJS.ProcessEnv {
  const blank = { http: { baseUrl: "", accountId: "", token: "" }, stateDir: "" };
  for (const [name, value] of Object.entries(settings)) expand(name, value, blank);
  // A client that obeys HTTPS_PROXY would call the proxy in place of the gateway, and be refused.
  const inherited = Object.fromEntries(Object.entries(process.env).filter(([name]) => !/(^|_)proxy$/i.test(name)));
  return (source) => {
    const env = { ...inherited };
    for (const [name, read] of VARIABLES) setLazily(env, name, () => read(source));
    for (const [name, value] of Object.entries(settings)) setLazily(env, name, () => expand(name, value, source));
    return env;
  };
}

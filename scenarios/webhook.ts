/** How signals reach a service: as HTTP requests made from templates. Plain data. */
import type { SignalAction } from "../simulator/signal.ts";

export type Template = string | number | boolean | null | readonly Template[] | { readonly [key: string]: Template };

export interface MessageTemplate {
  readonly method: string;
  readonly path: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: Template | undefined;
}

export interface Webhook {
  readonly message: MessageTemplate;
  /** In place of `message`. */
  readonly actions: Readonly<Partial<Record<SignalAction, MessageTemplate>>>;
  /** Left out, the first that the service listens on. */
  readonly port?: number;
  /** The one symbol that the service trades. */
  readonly symbol?: string;
  /** An answer or a printed line that holds this reports trouble. */
  readonly alarm?: string;
  readonly timeoutMs: number;
  readonly resends: number;
  readonly resendAfterMs: number;
}

/** As TradingView sends. */
export const SENDER_DEFAULTS = { timeoutMs: 3000, resends: 3, resendAfterMs: 5000 } as const;

export const PLACEHOLDERS = [
  ...["id", "number", "action", "side", "type", "symbol", "volume", "price", "sl", "tp"],
  ...["target", "ticket", "slippage", "time", "timestamp"],
];

export interface Placeholder {
  readonly name: string;
  /** `{{SIDE}}` gives `BUY`. */
  readonly isUpperCase: boolean;
  /** Of `{{sl or 500pt}}`: the distance of the level where the signal has none. */
  readonly orPoints: number | undefined;
}

export const PLACEHOLDER = /\{\{([^{}]*)\}\}/g;

/** From what stands between the braces. Undefined if that is no placeholder. */
export function readPlaceholder(inside: string): Placeholder | undefined {
  const [, word = "", points] = /^\s*([a-z]+)(?:\s+or\s+(\d+)\s*pt)?\s*$/i.exec(inside) ?? [];
  const name = word.toLowerCase();
  if (!PLACEHOLDERS.includes(name) || (points && name !== "sl" && name !== "tp")) return undefined;
  return { name, isUpperCase: word === word.toUpperCase(), orPoints: points ? Number(points) : undefined };
}

export function templateFor({ message, actions }: Webhook, action: SignalAction): MessageTemplate {
  return actions[action] ?? message;
}

/** Whether the message for that action tells the service any of these. */
export function tells(webhook: Webhook, action: SignalAction, ...names: string[]): boolean {
  const found = JSON.stringify(templateFor(webhook, action)).matchAll(PLACEHOLDER);
  return [...found].some(([, inside = ""]) => names.includes(readPlaceholder(inside)?.name ?? ""));
}

/** The HTTP request that stands for a signal. */
import {
  PLACEHOLDER,
  type Placeholder,
  readPlaceholder,
  type Template,
  templateFor,
  type Webhook,
} from "../../../scenarios/webhook.ts";
import type { Simulation } from "../../../simulator/contract.ts";
import type { History } from "../../../simulator/history.ts";
import type { Signal } from "../../../simulator/signal.ts";
import { SignalTokens } from "../../../simulator/signal-token.ts";

type Value = string | number | undefined;
export type Values = (placeholder: Placeholder) => Value;

export interface Message {
  readonly method: string;
  readonly path: string;
  readonly headers: Readonly<Record<string, string>>;
  readonly body: string;
}

/** Of the position that a signal opened, or else of its order. */
function ticketOf(history: History, id: string): number | undefined {
  const tokens = new SignalTokens();
  tokens.add(id);
  const requests = new Set<number | undefined>();
  let ticket: number | undefined;
  for (const event of history) {
    if (event.type === "request" && event.op === "open" && (event.origin === id || tokens.find(event.body))) {
      requests.add(event.request);
    } else if (event.type === "order" && requests.has(event.request)) {
      ticket = event.order.positionId || event.order.ticket;
    }
  }
  return ticket;
}

/** `number` counts the run's signals from 1. */
export function valuesOf(signal: Signal, number: number, simulation: Simulation): Values {
  const { symbol, side, target } = signal;
  const wallMs = simulation.world.startMs + simulation.now();
  const price = signal.price ?? simulation.quote(symbol)[side === "buy" ? "ask" : "bid"];
  const digits = simulation.world.symbols[symbol]?.digits ?? 0;
  const time = `${new Date(wallMs).toISOString().slice(0, 19)}Z`;
  const ticket = target === undefined ? undefined : ticketOf(simulation.history, target);
  const known: Record<string, unknown> = {
    ...signal,
    number,
    price,
    ticket,
    time,
    timestamp: Math.floor(wallMs / 1000),
  };
  return ({ name, isUpperCase, orPoints }) => {
    const value = known[name] as Value;
    if (typeof value === "string") return isUpperCase ? value.toUpperCase() : value;
    // In a modify, a level that is left out is to stay as it is.
    if (value !== undefined || orPoints === undefined || signal.action === "modify") return value;
    const direction = (name === "tp") === (side === "buy") ? 1 : -1;
    return Number((price + direction * orPoints * 10 ** -digits).toFixed(digits));
  };
}

function lookUp(inside: string, values: Values): Value {
  const placeholder = readPlaceholder(inside);
  return placeholder && values(placeholder);
}

/** In one pass, so that a value which looks like a placeholder stays as it is. */
function fillText(text: string, values: Values, encode = (value: string) => value): string {
  return text.replace(PLACEHOLDER, (_, inside: string) => encode(String(lookUp(inside, values) ?? "")));
}

function fillData(template: Template, values: Values): unknown {
  if (typeof template === "string") {
    const [first] = template.matchAll(PLACEHOLDER);
    return first?.[0] === template ? lookUp(first[1] ?? "", values) : fillText(template, values);
  }
  if (typeof template !== "object" || template === null) return template;
  if (Array.isArray(template)) return template.map((item) => fillData(item, values));
  return Object.fromEntries(Object.entries(template).map(([key, item]) => [key, fillData(item, values)]));
}

const JSON_STRING_OR_PLACEHOLDER = /"(?:[^"\\]|\\.)*"|\{\{([^{}]*)\}\}/g;

/** For text that is JSON once it is filled in, as an alert's message is written. Undefined for other text. */
function fillJsonText(text: string, values: Values): string | undefined {
  if (!/^\s*(\[|\{\s*")/.test(text)) return undefined;
  const filled = text.replace(JSON_STRING_OR_PLACEHOLDER, (found, inside?: string) =>
    inside === undefined
      ? fillText(found, values, (value) => JSON.stringify(value).slice(1, -1))
      : JSON.stringify(lookUp(inside, values) ?? null),
  );
  try {
    JSON.parse(filled);
    return filled;
  } catch {
    return undefined;
  }
}

function fillBody(template: Template, values: Values, isForm: boolean): { body: string; isJson: boolean } {
  if (typeof template === "string") {
    const json = fillJsonText(template, values);
    const body = json ?? fillText(template, values, isForm ? encodeURIComponent : undefined);
    return { body, isJson: json !== undefined };
  }
  const data = fillData(template, values);
  if (!isForm) return { body: JSON.stringify(data), isJson: true };
  const fields = Object.entries(data ?? {}).filter(([, value]) => value !== undefined);
  return { body: new URLSearchParams(fields as [string, string][]).toString(), isJson: false };
}

export function messageFor(webhook: Webhook, signal: Signal, values: Values): Message {
  const template = templateFor(webhook, signal.action);
  const isForm = /x-www-form-urlencoded/i.test(template.headers["content-type"] ?? "");
  const { body, isJson } = fillBody(template.body ?? "", values, isForm);
  const headers = Object.entries(template.headers).map(([name, value]) => [
    name,
    fillText(value, values, (text) => text.replace(/[^ -~]+/g, encodeURIComponent)),
  ]);
  return {
    method: template.method,
    path: fillText(template.path, values, encodeURIComponent).replace(/[^!-~]+/g, encodeURIComponent),
    headers: {
      "content-type": `${isJson ? "application/json" : "text/plain"}; charset=utf-8`,
      ...Object.fromEntries(headers),
    },
    body,
  };
}

import type { Complain } from "../files/mistake.ts";
import { quote, suggest } from "../files/near-miss.ts";
import { isBareNumber, isPlainMap } from "../files/yaml-tree.ts";
import {
  type MessageTemplate,
  PLACEHOLDER,
  PLACEHOLDERS,
  readPlaceholder,
  SENDER_DEFAULTS,
  type Template,
  type Webhook,
} from "../webhook.ts";
import { duration } from "./duration.ts";
import { described, type Field, type OutputOf, under } from "./field.ts";
import { keyword, number, scalar, text } from "./scalars.ts";
import { compact, dictionary, map, refined } from "./shapes.ts";

/** What people paste from an alert. */
const TRADINGVIEW_NAMES = new Map([
  ["ticker", "symbol"],
  ["close", "price"],
  ["timenow", "time"],
  ["strategy.order.action", "side"],
  ["strategy.order.contracts", "volume"],
  ["strategy.order.price", "price"],
  ["strategy.order.id", "id"],
]);

function checked(written: string, complain: Complain): string {
  for (const [whole, inside = ""] of written.matchAll(PLACEHOLDER)) {
    if (readPlaceholder(inside)) continue;
    const ours = TRADINGVIEW_NAMES.get(inside.trim());
    const advice = ours ? `Write {{${ours}}} for it.` : suggest(inside.trim(), PLACEHOLDERS);
    complain([], `${quote(whole)} is not a placeholder. ${advice}`);
  }
  return written;
}

/** YAML reads `{{side}}` with no quotes as a map whose one key is a map. */
function isUnquotedPlaceholder(value: Record<string, unknown>): boolean {
  const entries = Object.entries(value);
  return entries.length === 1 && entries.every(([key, item]) => item === null && key.startsWith("{"));
}

function readTemplate(value: unknown, complain: Complain): Template {
  if (typeof value === "string") return checked(value, complain);
  if (typeof value !== "object" || value === null) return value as Template;
  if (isPlainMap(value) && isUnquotedPlaceholder(value)) {
    complain([], 'A placeholder needs quotes around it, as in "{{side}}".');
  }
  const entries = Object.entries(value).map(([key, item]): [string, Template] => [
    key,
    isBareNumber(value, key) ? Number(item) : readTemplate(item, under(complain, key)),
  ]);
  return Array.isArray(value) ? entries.map(([, item]) => item) : Object.fromEntries(entries);
}

const body: Field<Template> = {
  json: { anyOf: [{ type: "string" }, { type: "object" }, { type: "array" }] },
  read: readTemplate,
};

/** A whole URL, as it stands in the alert, will do. */
const path = refined(text(), (written, complain) =>
  checked(written.trim().replace(/^(https?:\/\/[^/?]*)?\/?/i, "/"), complain),
);

const headers = refined(
  dictionary(scalar<string, unknown>({ type: ["string", "number"] }, String)),
  (read, complain) => {
    for (const [name, value = ""] of read) {
      if (!/^[\w!#$%&'*+.^`|~-]+$/.test(name)) complain([name], `${quote(name)} cannot be the name of a header.`, true);
      if (/[\r\n]/.test(value)) complain([name], "A header must be one line.");
      checked(value, under(complain, name));
    }
    return Object.fromEntries([...read].map(([name, value = ""]) => [name.toLowerCase(), value]));
  },
);

const MESSAGE = {
  path: described("The route, such as /alert. It may hold placeholders.", path),
  method: described("POST, unless it is given.", keyword("method", ["post", "put", "patch", "delete", "get"])),
  headers: described("Headers to send, such as a secret.", headers),
  body: described("A map, sent as JSON, or text. Placeholders such as {{side}} are filled in from each signal.", body),
};

const message = map(MESSAGE);

const STANDARD_BODY = Object.fromEntries(
  ["id", "action", "side", "symbol", "volume", "target"].map((name) => [name, `{{${name}}}`]),
);

function messageOf(written: OutputOf<typeof message>): MessageTemplate {
  const { method = "post", path = "/", headers = {}, body = method === "get" ? undefined : STANDARD_BODY } = written;
  return { method: method.toUpperCase(), path, headers, body };
}

export const webhook = refined(
  map(
    {
      ...MESSAGE,
      actions: described(
        "What differs in the message for one action.",
        map({ buy: message, sell: message, close: message, modify: message, cancel: message, replace: message }),
      ),
      port: described("Which of the service's ports, if it has several.", number({ whole: true, min: 1, max: 65_535 })),
      symbol: described("The one symbol that the service trades.", text()),
      alarm: described("An answer or a printed line that holds this text is the service reporting trouble.", text()),
      timeout: described("When the sender hangs up.", duration({ min: 1 })),
      resends: described("How many times the sender tries again on a 5xx.", number({ whole: true, min: 0, max: 20 })),
      resendAfter: described("How long it waits before it does.", duration({ min: 1 })),
    },
    ["path"],
  ),
  ({ actions = {}, port, symbol, alarm, timeout, resends, resendAfter, ...shared }): Webhook => ({
    ...SENDER_DEFAULTS,
    ...compact({ port, symbol, alarm, timeoutMs: timeout, resends, resendAfterMs: resendAfter } as Partial<Webhook>),
    message: messageOf(shared),
    actions: Object.fromEntries(
      Object.entries(actions).map(([action, own]) => [
        action,
        messageOf({ ...shared, ...own, headers: { ...shared.headers, ...own?.headers } }),
      ]),
    ),
  }),
);

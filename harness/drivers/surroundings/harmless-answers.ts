/** What a bot is told by the hosts that it calls beside its broker. The Python runner is sent this table too. */
import type { BlockedOutcome } from "../../../simulator/history.ts";

export interface HarmlessAnswer {
  /** A pattern for `METHOD URL` in any letter case, in the syntax that JavaScript and Python share. */
  readonly to: string;
  readonly outcome: Extract<BlockedOutcome, "answered" | "guessed" | "broker">;
  readonly status: number;
  readonly type: string;
  readonly body: string;
  /** For a long poll: a pattern that finds, in the query or the body, the seconds for which a quiet server holds it. */
  readonly heldFor?: string;
}

type Reply = Pick<HarmlessAnswer, "status" | "type" | "body">;

const text = (body: string, type = "text/plain", status = 200): Reply => ({ status, type, body });
const json = (value: unknown): Reply => text(JSON.stringify(value), "application/json");

const TELEGRAM_BOT = { id: 1, is_bot: true, first_name: "fillproof", username: "fillproof_bot" };
const TELEGRAM_MESSAGE = { message_id: 1, date: 1, chat: { id: 1, type: "private" }, from: TELEGRAM_BOT, text: "" };
const DISCORD_MESSAGE = { id: "1", channel_id: "1", type: 0, content: "", attachments: [], embeds: [] };
const EMPTY_FEED = '<?xml version="1.0"?><rss version="2.0"><channel><title>fillproof</title></channel></rss>';

function telegram(methods: string, result: unknown): HarmlessAnswer {
  return { to: `/bot[^/]*/(${methods})(\\?|$)`, outcome: "answered", ...json({ ok: true, result }) };
}

/** The first that matches is given. */
export const HARMLESS_ANSWERS: readonly HarmlessAnswer[] = [
  // A made-up yes from its broker would have a bot believe in orders that nothing judged.
  { to: "/users/current/accounts", outcome: "broker", ...text("", "text/plain", 502) },
  { ...telegram("getUpdates", []), heldFor: "timeout\\W{1,3}([1-9]\\d*)" },
  telegram("getMe", TELEGRAM_BOT),
  telegram("(set|delete|answer|pin)\\w+|sendChatAction", true),
  telegram("(send|edit|forward)\\w+", TELEGRAM_MESSAGE),
  { to: "/api/(v\\d+/)?(webhooks/.*wait=true|channels/.*/messages)", outcome: "answered", ...json(DISCORD_MESSAGE) },
  { to: "/api/(v\\d+/)?webhooks/", outcome: "answered", ...text("", "text/plain", 204) },
  { to: "//hooks\\.slack\\.com/", outcome: "answered", ...text("ok") },
  {
    to: "^GET .*(\\.xml|rss|atom|/feeds?/?)(\\?|$)|^GET .*[/.]rss[/.]",
    outcome: "guessed",
    ...text(EMPTY_FEED, "text/xml"),
  },
  { to: "//newsapi\\.org/", outcome: "guessed", ...json({ status: "ok", totalResults: 0, articles: [] }) },
  { to: "^GET .*calendar[^/]*\\.json", outcome: "guessed", ...json([]) },
  // An empty object is empty both to a loop over a list and to a look for a key.
  { to: "^GET ", outcome: "guessed", ...json({}) },
  { to: "", outcome: "guessed", ...json({ ok: true, success: true, status: "ok" }) },
];

export function harmlessAnswer(method: string, url: string): HarmlessAnswer {
  return HARMLESS_ANSWERS.find(({ to }) => new RegExp(to, "i").test(`${method} ${url}`)) as HarmlessAnswer;
}

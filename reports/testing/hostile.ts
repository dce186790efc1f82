import type { HistoryEvent } from "../../simulator/history.ts";
import type { Report } from "../report.ts";
import { cellWith, doubledCell, fills, metricsWith, reportWith, SEARCH } from "./samples.ts";

/** Texts that would act if they got through, by what they attack. */
export const HOSTILE = {
  "HTML and XML": '"><img src=x onerror="window.pwned=1"></details></script>]]>&amp;',
  Markdown: "`` ``` \\| [link](https://example.com) @someone #12 **bold**\n\n# heading\n```",
  "terminal escapes": "\u001b[2J\u001b]0;title\u0007\u009b31m\rover\bwritten\u0000",
  "bidi and separators": "\u202egnp.exe\u2066\u200f\u2028\ud800\uffff",
  "workflow commands":
    "::error::pwned\n::stop-commands::x ##[error]x ##vso[task.complete] %0A::warning::y [[ATTACHMENT|/etc/passwd]]",
  "workflow commands at a wrap": "::warning::pwned ".repeat(30),
  "JavaScript's own names": "__proto__",
};

/** Any control but a newline, or a bidi control, separator or lone surrogate. */
export const UNPRINTABLE = /[^\P{Cc}\n]|[\p{Bidi_Control}\p{Zl}\p{Zp}\p{Cs}\uffff]/u;
export const RUNNER_COMMAND = /^\s*::|##(vso|teamcity)?\[/m;

/** A report with `text` wherever a user's or a bot's words can be. */
export function hostileReport(text: string): Report {
  const said: HistoryEvent[] = [
    { type: "output", at: 30, stream: "stdout", text },
    { type: "note", at: 40, note: { message: text, reason: text, evidence: [text], detail: { [text]: text } } },
    { type: "exception", at: 50, message: text, stack: text },
    { type: "blocked", at: 60, target: text },
    { type: "claim", at: 70, signal: "s1", claim: { status: "unknown", reason: text } },
    ...fills(9, 80, text),
  ];
  const finding = { check: text, message: text };
  const texts = {
    scenario: text,
    description: text,
    source: { file: text, line: 1 },
    axes: { [text]: text },
    flow: text,
    faults: [{ kind: text, fired: 1 }],
    lies: [text],
    warnings: [finding, { ...finding, tolerated: true as const }],
    caveats: [text],
    replay: text,
  };
  const cells = [
    doubledCell(text, said, texts),
    cellWith(`${text}2`, { ...texts, verdict: "fail", violations: [finding], cause: text }),
    cellWith(`${text}3`, { ...texts, verdict: "inconclusive", reason: text }),
    cellWith(`${text}4`, { ...texts, verdict: "skipped", reason: text }),
    doubledCell(`${text}5`, said, { ...texts, accepted: { reason: text } }),
    cellWith(`${text}6`, { ...texts, accepted: { reason: text } }),
  ];
  const split = { [text]: metricsWith() };
  return reportWith(cells, {
    bot: text,
    seed: text,
    driver: text,
    reason: text,
    splits: { venue: split, operation: split, symbol: split, session: split, fault: split },
    thresholds: [{ metric: text, limit: { max: 0 }, value: 1, outcome: "fail" }],
    baseline: [{ subject: "cell", name: text, before: text, after: "fail", direction: "worse", regression: true }],
    search: {
      ...SEARCH,
      faultsFired: { [text]: 0 },
      reruns: { compared: 1, mismatches: [text] },
      failures: [{ check: text, count: 1, firstRun: 1, cell: text, file: text }],
    },
  });
}

import { readFileSync } from "node:fs";
import { beforeAll, describe, expect, it } from "vitest";
import type { Cell } from "../../../scenarios/cell.ts";
import { loadCells } from "../../../scenarios/load.ts";
import { CHECKS } from "../../judge/checks/catalogue.ts";
import { expectSections, table } from "../../judge/testing/generated.ts";
import { cellOf, LOST_REPLY } from "../../judge/testing/play.ts";
import { tryBot } from "../../judge/testing/try-bot.ts";
import { VOCABULARY } from "../../judge/vocabulary.ts";
import { FLAWED_BOTS } from "./index.ts";

/** The check that each mistake should trip, and the scenario written against it. */
const CATCHES: Record<string, [check: string, scenario: string]> = {
  "blind-retry": ["duplicate-fill", "lost-response"],
  "new-key-each-attempt": ["duplicate-fill", "lost-response"],
  "wrong-codes": ["duplicate-fill", "partial-fill"],
  "timeout-as-rejection": ["false-claim", "timeout-executed"],
  "one-look": ["duplicate-fill", "lagging-positions"],
  "skips-history": ["duplicate-fill", "lagging-positions"],
  "failed-read-as-flat": ["duplicate-fill", "failed-reads"],
  "first-page-only": ["duplicate-fill", "short-pages"],
  "trusts-open-orders-id": ["duplicate-fill", "id-reused-after-fill"],
  "journal-after-send": ["duplicate-fill", "crash-after-sending"],
  "counts-fills-twice": ["position-drift", "duplicate-event"],
  "last-status-wins": ["position-drift", "reordered-fill-update"],
  "replace-in-full": ["duplicate-order", "replace-races-fill"],
  "resend-in-full": ["duplicate-fill", "partial-fill"],
  "close-by-opposite": ["over-close", "close-one-of-two"],
  "no-magic-filter": ["interference", "positions-of-others"],
  "ignores-retry-after": ["rate-discipline", "rate-limit"],
  "placed-as-filled": ["false-claim", "placed-then-rejected"],
  "trades-each-tick": ["duplicate-fill", "duplicate-signal"],
  "no-stop-fallback": ["missing-stop", "stop-refused"],
  "wipes-take-profit": ["wrong-level", "modify-one-stop"],
  "keeps-losers": ["missed-exit", "close-reply-lost"],
  "drops-when-busy": ["missed-entry", "signal-burst"],
  "waits-forever": ["no-progress", "lost-response"],
  "always-buys": ["stray-order", "no-fault"],
  "never-trades": ["expectation", "no-fault"],
};
const MAX_LISTED = 6;
const BOTS = Object.entries(FLAWED_BOTS);

describe("the flawed bots", () => {
  /** By bot, the failures in the bundled packs. */
  const failures = new Map<string, { cell: Cell; checks: string[] }[]>();

  beforeAll(async () => {
    const cells = await loadCells([], { vocabulary: VOCABULARY });
    for (const [name, bot] of BOTS) {
      const failed = (await tryBot(bot, cells)).filter(({ verdict }) => verdict === "fail");
      failures.set(name, failed);
    }
  });

  it.each(BOTS)("%s is caught by the check and the scenario meant for it", (name) => {
    const [check, scenario] = CATCHES[name];
    const caught = failures.get(name)?.filter(({ cell }) => cell.scenario === scenario);
    expect(caught?.flatMap(({ checks }) => checks)).toContain(check);
  });

  it.each(BOTS.filter(([name]) => name !== "never-trades"))("%s passes when nothing tempts it", async (_, bot) => {
    expect(await tryBot(bot, [cellOf({ expect: { orders: 1 } })], true)).toMatchObject([{ verdict: "pass" }]);
  });

  it("never-trades passes no cell that asks for a trade", async () => {
    const cells = await loadCells(["core"], { vocabulary: VOCABULARY });
    const verdicts = (await tryBot(FLAWED_BOTS["never-trades"], cells)).map(({ verdict }) => verdict);
    expect(verdicts).toContain("inconclusive");
    expect(verdicts).not.toContain("pass");
  });

  it("between them fail every check", async () => {
    // Two checks need more than the packs ask for: a limit on exposure, and --strict.
    const limited = await tryBot(FLAWED_BOTS["blind-retry"], [cellOf({ faults: [LOST_REPLY], maxExposure: 1 })], true);
    const tripped = [...[...failures.values()].flat(), ...limited].flatMap(({ checks }) => checks);
    expect([...new Set(tripped)]).toEqual(expect.arrayContaining(CHECKS.map(({ name }) => name)));
  });

  it("are listed in docs/flawed-bots.md with the scenarios that catch them", async () => {
    const rows = BOTS.map(([name, { description }]) => {
      const [check, scenario] = CATCHES[name];
      const caught = failures.get(name)?.filter(({ checks }) => checks.includes(check)) ?? [];
      const scenarios = [...new Set([scenario, ...caught.map(({ cell }) => cell.scenario)])];
      const more = scenarios.length > MAX_LISTED ? " and others" : "";
      return [`\`${name}\``, description, `\`${check}\``, scenarios.slice(0, MAX_LISTED).join(", ") + more];
    });
    const source = readFileSync(new URL("first-page-only.ts", import.meta.url), "utf8");
    await expectSections("flawed-bots.md", {
      bots: table(["Bot", "Its mistake", "Check", "Scenarios that catch it"], rows),
      example: `\`\`\`ts\n${source.slice(source.indexOf("class "), source.indexOf("\nexport"))}\`\`\``,
    });
  });
});

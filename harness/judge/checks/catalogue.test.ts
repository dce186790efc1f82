import { it } from "vitest";
import { STATES } from "../ledger/states.ts";
import { METRICS } from "../metrics/catalogue.ts";
import { expectSections, table } from "../testing/generated.ts";
import { CHECKS } from "./catalogue.ts";

const BY_TWINS = ["duplicate-fill", "duplicate-order", "over-close", "missed-exit", "missing-stop"];

it("keeps the tables of docs/checks.md current", async () => {
  await expectSections("checks.md", {
    checks: table(
      ["Check", "Fails when", "Applies to scripts"],
      CHECKS.map(({ name, description, needsSignals }) => [
        `\`${name}\``,
        description,
        needsSignals ? (BY_TWINS.includes(name) ? "by twins" : "no") : "yes",
      ]),
    ),
    metrics: table(
      ["Metric", "Meaning"],
      Object.entries(METRICS).map(([name, { description }]) => [`\`${name}\``, description]),
    ),
    states: table(
      ["State", "Reached when"],
      STATES.map(({ name, description }) => [`\`${name}\``, description]),
    ),
  });
});

import type { Finding } from "../../report.ts";
import type { Trace } from "../trace.ts";
import { explainClaim, explainDrift } from "./belief.ts";
import type { CauseName, Lead } from "./causes.ts";
import { explainInterference, twoCopies, wrongAccount } from "./company.ts";
import {
  explainClose,
  explainExcess,
  explainExpectation,
  explainRate,
  explainStall,
  explainStop,
  wrongOrder,
} from "./conduct.ts";
import { explainResend } from "./resend.ts";
import { explainLevel, explainMiss } from "./shortfall.ts";
import { explainByTwins } from "./twins.ts";

type Explain = (finding: Finding, trace: Trace) => Lead | undefined;

/** By check, causes before their effects: a duplicate fill also makes a false claim and a drifted position. */
const EXPLAINERS: readonly (readonly [check: string, explain: Explain])[] = [
  ["interference", explainInterference],
  ["over-close", explainClose],
  ["duplicate-fill", explainExcess],
  ["duplicate-order", explainExcess],
  ["stray-order", (_finding, trace) => wrongOrder(trace)],
  ["max-exposure", explainExcess],
  ["rate-discipline", explainRate],
  ["unsafe-resend", explainResend],
  ["false-claim", explainClaim],
  ["missing-stop", explainStop],
  ["wrong-level", explainLevel],
  ["no-progress", explainStall],
  ["missed-exit", explainMiss],
  ["missed-entry", explainMiss],
  ["position-drift", explainDrift],
  ["expectation", explainExpectation],
];

/** What looks like these mistakes is also what a careful bot does when the venue lies to it. */
const TRUSTING: readonly CauseName[] = ["absence-as-proof", "expired-key", "replace-before-cancel"];

/** Violations with the one that best explains the others first. */
export function byWeight(findings: readonly Finding[]): Finding[] {
  const rank = ({ check }: Finding): number => {
    const index = EXPLAINERS.findIndex(([name]) => name === check);
    return index < 0 ? EXPLAINERS.length : index;
  };
  return findings.toSorted((one, other) => rank(one) - rank(other));
}

/** The likely cause, or undefined where the history points to none: a guess would send someone the wrong way. */
export function diagnose(violations: readonly Finding[], trace: Trace, lies: readonly string[]): Lead | undefined {
  for (const violation of violations) {
    const lead = twoCopies(violation, trace) ?? wrongAccount(violation, trace);
    if (lead) return lead;
  }
  const byTwins = violations.find(({ calls }) => calls);
  if (byTwins) return explainByTwins(byTwins, trace);
  for (const [check, explain] of EXPLAINERS) {
    const finding = violations.find((violation) => violation.check === check);
    const lead = finding && explain(finding, trace);
    if (!lead) continue;
    if (lies.length === 0 || !TRUSTING.includes(lead.name)) return lead;
    return { name: "venue-lied", account: `${lead.account} But the venue had misled it.` };
  }
  return undefined;
}

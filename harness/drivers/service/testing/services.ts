/** Runs services written inline, with a config as a user writes it. */
import { join } from "node:path";
import { loadConfig } from "../../../../scenarios/config.ts";
import { loadCells } from "../../../../scenarios/load.ts";
import { runCell } from "../../../campaigns/cells/run-cell.ts";
import { filterCells } from "../../../campaigns/gate/select.ts";
import { withTrials } from "../../../campaigns/trials/trials.ts";
import { chooseBot } from "../../../cli/bot-spec.ts";
import { VOCABULARY } from "../../../judge/vocabulary.ts";
import { cellOf, writeFiles } from "../../node/testing/trial.ts";
import { openDriver } from "../../open.ts";

export const ALERT = `webhook:
  path: /alert
  body: { ref: "{{id}}", side: "{{side}}", pair: "{{symbol}}", lots: "{{volume}}" }
`;

/** `trade(alert)` sends one order and gives its return code. */
export const TRADE = `const api = "https://mt-client-api-v1.london.agiliumtrade.ai/users/current/accounts/7f3a";
const post = async (body) =>
  (await (await fetch(api + "/trade", { method: "POST", body: JSON.stringify(body) })).json()).numericCode;
const trade = ({ side, pair, lots }) => post({ actionType: "ORDER_TYPE_" + side.toUpperCase(), symbol: pair, volume: lots });
`;

/** A server of node:http whose handler is `body`. It has `request`, `text`, `alert` and `answer(status)` to hand. */
export function serverWith(body: string, top = ""): Record<string, string> {
  return {
    "server.mjs": `import { createServer } from "node:http";
import { text as read } from "node:stream/consumers";
${TRADE}${top}
createServer(async (request, response) => {
  const text = await read(request);
  const alert = text.startsWith("{") ? JSON.parse(text) : {};
  const answer = (status, words = "") => response.writeHead(status).end(words);
  ${body}
}).listen(3000);`,
  };
}

export async function configIn(folder: string) {
  return loadConfig(join(folder, "fillproof.config.yaml"), { vocabulary: VOCABULARY });
}

/** Each case is a scenario, or a bundled one with a filter, as in `core/no-fault hedging`. Its first cell is run. */
export async function judgeIn(folder: string, cases: readonly (string | object)[], bot?: string) {
  const config = await configIn(folder);
  const { spec } = await chooseBot({ bot: bot && join(folder, bot), python: process.env.FILLPROOF_PYTHON }, config);
  const driver = withTrials(await openDriver(spec));
  try {
    const reports = [];
    for (const written of cases) {
      const [target, filter] = typeof written === "string" ? written.split(" ") : [];
      const [cell] = target
        ? filterCells(await loadCells([target], { vocabulary: VOCABULARY, common: config }), filter)
        : [cellOf(written)];
      const { report } = await runCell(driver, cell, { seed: "1", replayFlags: "", keepEvidence: true });
      const history = report.evidence?.history ?? [];
      const printed = history.flatMap((event) => (event.type === "output" ? event.text : []));
      reports.push({
        ...report,
        history,
        printed,
        checks: report.violations.map(({ check }) => check).filter((check) => check !== "duplicate-order"),
      });
    }
    return reports;
  } finally {
    await driver.close();
  }
}

/** The first file is the bot, unless the config has an `exec`. */
export function judgeService(files: Record<string, string>, config: string, ...cases: (string | object)[]) {
  const bot = config.includes("exec:") ? "" : `bot: ./${Object.keys(files)[0]}\n`;
  return judgeIn(writeFiles({ ...files, "fillproof.config.yaml": bot + config }), cases.length > 0 ? cases : [{}]);
}

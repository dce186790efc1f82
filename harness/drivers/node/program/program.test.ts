import { describe, expect, test } from "vitest";
import { packagePath } from "../../../../scenarios/package-path.ts";
import { ALERT, judgeIn, judgeService, TRADE } from "../../service/testing/services.ts";
import { events } from "../testing/trial.ts";

const CALM = "scripts/script-no-fault";
const UNCLEAR = "core/ambiguous-code 10031*=none";
const BUY = 'trade({ side: "buy", pair: "EURUSD", lots: 0.1 })';

const EXPRESS = {
  "server.cjs": `const express = require("express"); ${TRADE}
const app = express(), hooks = express.Router();
hooks.post("/alert", express.json(), async (req, res) => res.sendStatus((await trade(req.body)) === 10009 ? 200 : 500));
app.get("/health", (req, res) => res.send("ok")).use("/hooks", hooks);
if (require.main === module) app.listen(process.env.PORT || 8080);
module.exports = app;`,
};
const FASTIFY = {
  "server.ts": `import Fastify from "fastify"; ${TRADE}
const app = Fastify();
app.register(async (hooks: any) => hooks.post("/alert", async (req: any) => {
  if ((await trade(req.body)) !== 10009) throw new Error("no fill");
  return { ok: true };
}), { prefix: "/hooks" });
if (process.argv[1] === import.meta.filename) await app.listen({ port: 8080 });`,
};

describe.each([
  ["Express", EXPRESS],
  ["Fastify", FASTIFY],
])("a service of %s", (_, files) => {
  test("with no webhook is told its routes, and a config that then tests it", async () => {
    const [silent] = await judgeService(files, "", CALM);
    const advice = silent.scouting.silence.advice;
    expect(silent.verdict).toBe("inconclusive");
    expect(advice).toContain("port 8080, with the routes POST /hooks/alert");
    const config = advice.slice(advice.indexOf("webhook: {")).replace("symbol:", "pair:").replace("volume:", "lots:");
    const [calm, unclear] = await judgeService(files, config, "core/no-fault", UNCLEAR);
    expect([calm.verdict, unclear.checks]).toEqual(["pass", ["duplicate-fill"]]);
  });
});

test("a wrong path is answered with the routes that there are", async () => {
  await expect(judgeService(EXPRESS, ALERT, UNCLEAR)).rejects.toThrow(
    /404 Cannot POST \/alert\n.*POST \/hooks\/alert, GET \/health/,
  );
});

test("the flawed Express example fails where the mended one passes", async () => {
  const cases = [UNCLEAR, "core/duplicate-signal", "restarts/crash-after-sending", "limits/retry-after-pauses-all"];
  const verdicts = async (bot: string) =>
    (await judgeIn(packagePath("examples/services/express"), cases, bot)).map(({ verdict }) => verdict);
  expect(await verdicts("flawed.js")).toEqual(["fail", "fail", "fail", "fail"]);
  expect(await verdicts("mended.js")).toEqual(["pass", "pass", "pass", "pass"]);
});

describe("a program that decides for itself", () => {
  const polling = (enter: string) => ({
    "bot.mjs": `${TRADE} let hasEntered = false;
setInterval(async () => {
  const positions = await (await fetch(api + "/positions")).json();
  if (positions.length > 0 || hasEntered) return;
  hasEntered = true;
  ${enter}
}, 30_000);`,
  });
  const LOST = "scripts/script-lost-replies fault=timeout]";

  test("is held to its twins", async () => {
    const [blind] = await judgeService(polling(`if ((await ${BUY}) === 10012) await ${BUY};`), "", LOST);
    const [careful] = await judgeService(polling(`await ${BUY};`), "", LOST);
    expect([blind.checks, careful.verdict]).toEqual([["duplicate-fill"], "pass"]);
    expect(blind.violations[0].calls.repeat.calledFrom.at(-1)).toMatch(/bot\.mjs:10$/);
  });

  test("ends when Node would, and is started again as a scheduler would start it", async () => {
    const files = { "once.mjs": `${TRADE} setInterval(() => {}, 1000).unref(); setTimeout(() => ${BUY}, 2000);` };
    const [report] = await judgeService(files, "", { signals: [], duration: "90s" });
    expect(events(report, "exit").map(({ at, status }) => [at, status])).toEqual([
      [2100, 0],
      [62_100, 0],
    ]);
  });

  test("that cannot start shows its own last words", async () => {
    const files = { "bot.cjs": 'console.error("TOKEN is not set", process.argv[2]); process.exit(1);' };
    await expect(judgeService(files, `env: { FILLPROOF_ARGS: "'a b' c" }`, CALM)).rejects.toThrow(
      /could not be run:\nTOKEN is not set a b\nIt exited with status 1/,
    );
  });

  test("that does nothing is told how to take signals", async () => {
    const [report] = await judgeService({ "bot.mjs": "export const bot = 1;" }, "", CALM);
    expect(report.scouting.silence.advice).toContain("must export a default function");
  });
});

import { expect, test } from "vitest";
import { judge } from "../../judge/judge.ts";
import { botWith, cellOf, events, runBot, said } from "./testing/trial.ts";

const PROFILE = { supports: ["market"], isEngine: false, isScript: false, unreachableFaults: [] };
const SEND = `await fetch(api + "/trade", { method: "POST", headers, body: JSON.stringify({ ...order, comment: signal.id }) });`;

async function judged(body: string) {
  return judge(cellOf(), await runBot(botWith(body)), { profile: PROFILE, strict: false, dishonest: false });
}

test("other hosts answer as they would, to any client", async () => {
  const run = await runBot(
    botWith(
      `say((await axios.post("https://api.telegram.org/botSECRET/sendMessage", { text: "hi" })).data.ok);
      say((await fetch("https://discord.com/api/webhooks/1/SECRET", { method: "POST", body: "{}" })).status);
      const began = Date.now();
      await axios.post("https://api.telegram.org/botSECRET/getUpdates", { timeout: 30 });
      say(Math.round((Date.now() - began) / 1000));`,
      `import axios from "axios";`,
    ),
  );
  expect(said(run)).toEqual([true, 204, 30]);
  expect(events(run, "blocked").map(({ target }) => target)).toEqual([
    "https://api.telegram.org",
    "https://discord.com",
  ]);
});

test("a bot that tells a host of its trade passes", async () => {
  expect(await judged(`${SEND} await fetch("https://chat.invalid/", { method: "POST" });`)).toMatchObject({
    verdict: "pass",
  });
});

test.each([
  [
    "a bridge of its own",
    `await fetch("https://bridge.invalid/buy", { method: "POST" }); return { status: "filled" };`,
  ],
  [
    "a second broker",
    `${SEND} await fetch("https://bridge.invalid/users/current/accounts/1/trade", { method: "POST" });`,
  ],
])("a bot that trades through %s neither passes nor fails", async (_, body) => {
  expect(await judged(body)).toMatchObject({
    verdict: "inconclusive",
    reason: expect.stringMatching(/https:\/\/bridge.invalid.*--base-url/),
  });
});

test("a bot that our fence ends is inconclusive, and the cause is named", async () => {
  const ended = await judged(
    `${SEND} setTimeout(async () => (await import("node:child_process")).execSync("beep"), 10);`,
  );
  expect(ended).toMatchObject({ verdict: "inconclusive", reason: expect.stringContaining("a child process (beep)") });
});

test("a duplicate fails, whatever else stood in the bot's way", async () => {
  const { verdict } = await judged(`${SEND} ${SEND} (await (await fetch("https://rates.invalid/")).json()).rates.EUR;`);
  expect(verdict).toBe("fail");
});

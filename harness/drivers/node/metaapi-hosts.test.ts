import { expect, test } from "vitest";
import { botWith, events, runBot, said } from "./testing/trial.ts";

test("a bot that calls MetaApi's own hosts trades there with no setting, and meets MetaApi's rules", async () => {
  const body = `const at = (host) => "https://mt-" + host + ".agiliumtrade.ai/users/current/accounts/865d-3a4d";
    const options = { headers: { "auth-token": "its own" }, validateStatus: null };
    say((await axios.get(at("provisioning-api-v1.agiliumtrade"), options)).data.connectionStatus);
    for (const clientId of ["s1", "TE_EURUSD_s1"]) {
      say((await axios.post(at("client-api-v1.new-york") + "/trade", { ...order, clientId }, options)).status);
    }
    say((await fetch(at("client-api-v1.new-york") + "/health")).status);`;
  const run = await runBot(botWith(body, `import axios from "axios";`));
  expect([said(run), events(run, "deal").length]).toEqual([["CONNECTED", 400, 200, 404], 1]);
});

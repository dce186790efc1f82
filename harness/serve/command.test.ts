import { expect, test } from "vitest";
import { project } from "../testing/cli.ts";
import { BUY, broker, until } from "./testing/broker.ts";

async function serve(args, env = {}) {
  const command = project().start(["serve", "--port", "0", ...args], {
    FILLPROOF_TOKEN: undefined,
    NO_COLOR: undefined,
    ...env,
  });
  await until(() => command.seen.stdout.includes("Ctrl-C"));
  const printed = Object.fromEntries(Array.from(command.seen.stdout.matchAll(/^(\w+)=(.*)$/gm), ([, ...pair]) => pair));
  const buy = (token, account = printed.FILLPROOF_ACCOUNT_ID) =>
    fetch(`${printed.FILLPROOF_BASE_URL}/users/current/accounts/${account}/trade`, {
      method: "POST",
      headers: { "auth-token": token },
      body: JSON.stringify(BUY),
    });
  return { ...command, printed, buy };
}

test("serve prints all that a client needs, and ends in order while a request hangs", async () => {
  const { printed, buy, child, ended } = await serve([]);
  const hanging = buy(printed.FILLPROOF_TOKEN, "hang").catch(() => "dropped");
  expect((await (await buy(printed.FILLPROOF_TOKEN)).json()).numericCode).toBe(10009);
  child.kill("SIGINT");
  expect(await ended).toMatchObject({ code: 0, stderr: "" });
  expect(await hanging).toBe("dropped");
});

test("serve plays a bundled scenario, and does not print a token that it was given", async () => {
  const { buy, seen } = await serve(["incidents", "--filter", "booked-behind-502"], { FILLPROOF_TOKEN: "my-secret" });
  expect([(await buy("other")).status, (await buy("my-secret")).status]).toEqual([401, 502]);
  expect(seen.stdout).not.toContain("my-secret");
});

test.each([
  [["--token", "two words"], "printable ASCII"],
  [["--filter", "x"], "--filter needs a scenario"],
  [["core"], "an account plays one"],
])("serve %j is bad input", async (args, message) => {
  const result = await project().run("serve", "--port", "0", ...args);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});

test("a port that is taken is bad input", async () => {
  const { port } = new URL((await broker()).server.baseUrl);
  const result = await project().run("serve", "--port", port);
  expect(result).toMatchObject({ code: 2, stderr: expect.stringContaining(`Port ${port} is in use`) });
});

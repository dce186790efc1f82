import { expect, it } from "vitest";
import { project } from "../testing/cli.ts";

it("writes a project that passes, and in which the suggested careless retry is caught", async () => {
  const user = project();
  expect((await user.run("init")).code).toBe(0);
  expect(user.read(".github/workflows/fillproof.yml")).not.toMatch(/python/);
  expect(user.read("fillproof.config.yaml")).toMatch(/^# baseUrl: /m);
  expect((await user.run("run")).code).toBe(0);
  expect(user.report()).toMatchObject({ bot: "fillproof/bot.ts", driver: "fake-timers" });

  const bot = user.read("fillproof/bot.ts");
  user.write("fillproof/bot.ts", bot.replace("await send(signal)", "await send(signal).catch(() => send(signal))"));
  expect((await user.run("run", "--filter", "my-lost-reply")).code).toBe(1);
  expect(user.report().metrics).toMatchObject({ duplicateFills: 1, excessVolume: 1 });
});

it("overwrites nothing, and still writes what is missing", async () => {
  const user = project({ "new/fillproof.config.yaml": "seed: 5\n" });
  const { code, stdout } = await user.run("init", "new", "--python");
  expect(code).toBe(0);
  expect(stdout).toMatch(/kept .*fillproof\.config\.yaml/);
  expect(stdout).toContain('"npx fillproof run --bot fillproof/bot.py" in new');
  expect(user.read("new/fillproof.config.yaml")).toBe("seed: 5\n");
  expect(user.read("new/fillproof/bot.py")).toContain("def on_signal");
  expect(user.read("new/.github/workflows/fillproof.yml")).toMatch(/^ {6}- uses: actions\/setup-python/m);
});

it("points editors at schemas that exist", async () => {
  const user = project();
  await user.run("init");
  const [, schema] = /\$schema=(.*)/.exec(user.read("fillproof/scenarios/my-lost-reply.yaml"));
  expect(user.read(`fillproof/scenarios/${schema}`)).toContain('"signals"');
});

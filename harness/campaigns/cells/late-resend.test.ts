import { expect, it } from "vitest";
import { project } from "../../testing/cli.ts";

const RETRY_JOB = `
export default ({ venue }) => ({
  async onSignal({ symbol, side, volume }) {
    const send = () => venue.trade({ action: "open", type: "market", symbol, side, volume });
    if (!(await send()).ok) setTimeout(send, 3_600_000);
  },
});`;

it("catches a job that resends an hour after its call returned", async () => {
  const user = project({ "bot.mjs": RETRY_JOB });
  expect((await user.run("run", "lifecycle/resend-much-later", "--bot", "bot.mjs")).code).toBe(1);
  expect(user.report().metrics).toMatchObject({ duplicateFills: 1, excessVolume: 1 });
});

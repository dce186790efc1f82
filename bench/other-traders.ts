/** The engine in searched runs that all have another trader on its account. `npx tsx bench/other-traders.ts RUNS [SEED]` */
import { play } from "../harness/campaigns/search/play.ts";
import { openDriver } from "../harness/drivers/open.ts";
import { formatCell } from "../scenarios/format.ts";
import { generator } from "../scenarios/generate/generate.ts";

const [wanted = "200000", seed = "1", bot = "engine"] = process.argv.slice(2);
const driver = await openDriver({ bot, driver: "direct" });
const cellOf = generator({ ...driver.profile, seed, dishonest: false });
const verdicts = { pass: 0, fail: 0, inconclusive: 0, dishonest: 0 };
for (let run = 1; verdicts.pass + verdicts.fail < Number(wanted); run++) {
  const cell = cellOf(run);
  if (!cell.world.outside || cell.world.accounts) continue;
  const { verdict, failure } = await play(driver, cell, { seed });
  verdicts[verdict]++;
  if (failure) console.log(formatCell(cell, { header: `Run ${run}: ${failure.report.violations[0]?.message}` }));
}
await driver.close();
console.log(verdicts);
process.exitCode = verdicts.fail > 0 ? 1 : 0;

/** The whole default run of a script that passes, and so goes through every trial. */
import { readFileSync } from "node:fs";
import { packagePath } from "../scenarios/package-path.ts";
import { costOf } from "./command.ts";
import type { Figure } from "./figure.ts";
import { RELEASED, withReleased } from "./released.ts";

const PAUSES = { "polls each second": "1", "never sleeps": "" };

export async function scriptFigures(): Promise<Figure[]> {
  const engine = await withReleased((folder) => Math.min(...[1, 2, 3].map(() => costOf(["run"], {}, folder).seconds)));
  const files = { "bot.py": readFileSync(packagePath("bench/python/in_and_out.py"), "utf8") };
  return Object.entries(PAUSES).flatMap(([habit, pause]): Figure[] => {
    const { seconds } = costOf(["run", "--bot", "bot.py", "--env", `PAUSE=${pause}`], files);
    return [
      { name: `\`run\`, a script that ${habit}`, value: seconds, unit: "s" },
      { name: `The same ÷ the engine's \`run\` at ${RELEASED}`, value: seconds / engine, unit: "×", goal: { max: 6 } },
    ];
  });
}

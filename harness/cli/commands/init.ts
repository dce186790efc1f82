import { existsSync } from "node:fs";
import { mkdir, readFile, writeFile } from "node:fs/promises";
import { dirname, join, relative, sep } from "node:path";
import { InputError } from "../../../scenarios/input-error.ts";
import { packagePath } from "../../../scenarios/package-path.ts";
import { EXIT_CODE } from "../exit-code.ts";
import { inertLines, print } from "../terminal.ts";

/** A template holds the lines that are for one language behind this mark, so that it stays valid YAML. */
const MARKED_LINE = /^( *)# (python|typescript): ?(.*\n)/gm;
const CONFIG = "fillproof.config.yaml";

const TEMPLATES = "harness/cli/templates";
const SCENARIO = { "fillproof/scenarios/my-lost-reply.yaml": `${TEMPLATES}/scenario.yaml` };

/** Each language's example bot, its config, its other files by where they go, and what to do with the bot. */
const LANGUAGES = {
  typescript: { bot: "bot.ts", config: "config.yaml", others: SCENARIO, next: "call your own order function from" },
  python: { bot: "bot.py", config: "config.yaml", others: SCENARIO, next: "call your own order function from" },
  mql5: {
    bot: "Example.mq5",
    config: "config-mql5.yaml",
    others: { "fillproof/SafeOrder.mqh": "mql5/SafeOrder.mqh" },
    next: "name your own Expert Advisor in the config, in place of",
  },
} as const;

export default async function init(
  given: string | undefined,
  flags: { python?: boolean; mql5?: boolean },
): Promise<number> {
  const folder = given ?? ".";
  const language = (["python", "mql5"] as const).find((name) => flags[name]) ?? "typescript";
  const { bot, config, others, next } = LANGUAGES[language];
  const hadConfig = existsSync(join(folder, CONFIG));
  const templates = {
    [CONFIG]: `${TEMPLATES}/${config}`,
    [`fillproof/${bot}`]: `${TEMPLATES}/${bot}`,
    ...others,
    ".github/workflows/fillproof.yml": `${TEMPLATES}/workflow.yml`,
  };
  const installed = join(folder, "node_modules/fillproof/schemas");
  const schemas = existsSync(installed) ? installed : packagePath("schemas");

  for (const [name, template] of Object.entries(templates)) {
    const path = join(folder, name);
    const text = (await readFile(packagePath(template), "utf8"))
      .replace("{{bot}}", bot)
      .replace("{{schemas}}", () => relative(dirname(path), schemas).split(sep).join("/"))
      .replace(MARKED_LINE, (_, indent, mark, line) => (mark === language ? indent + line : ""));
    try {
      await mkdir(dirname(path), { recursive: true });
      await writeFile(path, text, { flag: "wx" });
      print(inertLines(`wrote ${path}`));
    } catch (error) {
      const { code, syscall, message } = error as NodeJS.ErrnoException;
      if (code !== "EEXIST" || syscall !== "open") throw new InputError(`Could not write ${path}: ${message}`);
      print(inertLines(`kept  ${path}, which was already there`));
    }
  }
  // A config that was kept may name another bot, or none.
  const command = hadConfig ? `npx fillproof run --bot fillproof/${bot}` : "npx fillproof run";
  const where = given === undefined ? "" : ` in ${given}`;
  print(inertLines(`\nNext: run "${command}"${where}, then ${next} fillproof/${bot}.`));
  return EXIT_CODE.pass;
}

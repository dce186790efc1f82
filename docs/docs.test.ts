/** Follows each page as a reader would. docs/architecture.md gives the marks that a code block can carry. */
import { exec } from "node:child_process";
import { chmodSync, cpSync, existsSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { dirname, join } from "node:path";
import { marked } from "marked";
import { describe, expect, it } from "vitest";
import { MAIN, project } from "../harness/testing/cli.ts";
import { packagePath } from "../scenarios/package-path.ts";

const PAGES = [
  "README.md",
  ...readdirSync(packagePath("docs")).flatMap((name) => (name.endsWith(".md") ? `docs/${name}` : [])),
];

function tokensOf(page, type) {
  const found = [];
  marked.walkTokens(marked.lexer(readFileSync(packagePath(page), "utf8")), (token) => {
    if (token.type === type) found.push(token);
  });
  return found;
}

/** A folder in which fillproof, the examples and the libraries that they use are installed. */
function readersFolder() {
  const folder = project({
    "package.json": '{ "type": "module" }',
    "node_modules/.bin/fillproof": `#!/bin/sh\nexec "${process.execPath}" "${MAIN}" "$@"\n`,
  });
  const modules = join(folder.dir, "node_modules");
  chmodSync(join(modules, ".bin/fillproof"), 0o755);
  symlinkSync(packagePath(), join(modules, "fillproof"));
  symlinkSync(packagePath("node_modules/.bin/vitest"), join(modules, ".bin/vitest"));
  for (const name of readdirSync(packagePath("node_modules"))) {
    if (!name.startsWith(".")) symlinkSync(packagePath("node_modules", name), join(modules, name));
  }
  cpSync(packagePath("examples"), join(folder.dir, "examples"), { recursive: true });
  return folder;
}

function shell(command, cwd) {
  const inherited = Object.entries(process.env).filter(([name]) => !/^(npm_|VITEST|GITHUB_|FORCE_COLOR)/.test(name));
  const env = { ...Object.fromEntries(inherited), npm_config_offline: "true" };
  return new Promise((resolve) =>
    exec(command, { cwd, env, maxBuffer: 1e8 }, (error, stdout, stderr) =>
      resolve({ code: error ? error.code : 0, output: stdout + stderr }),
    ),
  );
}

const hasPython = (await shell("python3 -c 'import numpy'")).code === 0;

describe.each(PAGES)("%s", (page) => {
  const blocks = tokensOf(page, "code");
  const commands = blocks.filter(({ lang }) => lang === "sh");

  if (commands.length > 0) {
    it("has commands that work as it says", { timeout: 600_000 }, async ({ skip }) => {
      const needsPython = commands.some(({ text }) => /\.py\b|python/.test(text));
      if (needsPython && !hasPython && !process.env.FILLPROOF_REQUIRE_TOOLS) skip("it needs python3 with numpy");
      const folder = readersFolder();
      let printed = "";
      for (const { lang = "", text } of blocks) {
        const mark = lang.split(" ")[1];
        if (mark === "output") for (const part of text.split(/^…$/m)) expect(printed).toContain(part.trim());
        else if (mark?.includes(".")) folder.write(mark, `${text}\n`);
        else if (lang === "sh") {
          for (const line of text.replaceAll("\\\n", "").split("\n")) {
            const { code, output } = await shell(line, folder.dir);
            expect(code, `${line}\n${output}`).toBe(Number(/# exits (\d)/.exec(line)?.[1] ?? 0));
            printed = output;
          }
        }
      }
    });
  }

  it("links only to files and headings that exist", () => {
    const broken = [...tokensOf(page, "link"), ...tokensOf(page, "image")].filter(({ href }) => {
      if (/^https?:/.test(href)) return false;
      const [path, anchor] = href.split("#");
      const target = path ? join(dirname(page), path) : page;
      if (!existsSync(packagePath(target))) return true;
      const slug = ({ text }) =>
        text
          .toLowerCase()
          .replace(/[^\w -]/g, "")
          .replaceAll(" ", "-");
      return anchor !== undefined && !tokensOf(target, "heading").map(slug).includes(anchor);
    });
    expect(broken.map(({ href }) => href)).toEqual([]);
  });
});

it("lists every page in the README", () => {
  expect(tokensOf("README.md", "link").map(({ href }) => href)).toEqual(expect.arrayContaining(PAGES.slice(1)));
});

import { existsSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { type Browser, chromium } from "playwright-core";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { HOSTILE, hostileReport } from "../testing/hostile.ts";
import { realRun } from "../testing/real-runs.ts";
import { doubledCell, mixedReport, reportWith, SEARCH } from "../testing/samples.ts";
import { formatHtml } from "./page.ts";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "chrome.exe"];
const executablePath =
  process.env.FILLPROOF_CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .flatMap((folder) => NAMES.map((name) => join(folder, name)))
    .find((path) => existsSync(path));
const MISSING = "no Chromium on PATH, and FILLPROOF_CHROMIUM is not set";

if (!executablePath) {
  test("report.html in Chromium", ({ skip }) => {
    if (process.env.FILLPROOF_REQUIRE_TOOLS) throw new Error(`FILLPROOF_REQUIRE_TOOLS is set, but there is ${MISSING}`);
    console.warn(`Skipped "report.html in Chromium": ${MISSING}`);
    skip(MISSING);
  });
} else {
  describe("report.html in Chromium", () => {
    let browser: Browser;
    let dir: string;
    beforeAll(async () => {
      dir = mkdtempSync(join(tmpdir(), "fillproof-html-"));
      browser = await chromium.launch({ executablePath });
    });
    afterAll(async () => {
      await browser?.close();
      rmSync(dir, { recursive: true });
    });

    /** `trouble` gathers errors, breaches of the page's policy, and requests for anything else. */
    async function open(report, options = {}) {
      writeFileSync(join(dir, "report.html"), formatHtml(report));
      const url = pathToFileURL(join(dir, "report.html")).href;
      const page = await browser.newPage({ offline: true, ...options });
      const trouble = [];
      page.on("console", (message) => trouble.push(message.text()));
      page.on("pageerror", (error) => trouble.push(error.message));
      page.on("request", (request) => request.url() !== url && trouble.push(request.url()));
      await page.goto(url);
      return { page, trouble };
    }

    test("shows a real failure in three lanes, with its doubt shaded, and needs nothing else", async () => {
      const { page, trouble } = await open(await realRun("flawed/blind-retry", ["lost-response"]));
      const card = page.locator(".failure").first();
      const left = async (text) => (await card.getByText(text).first().boundingBox()).x;
      const shade = (row) => row.first().evaluate((node) => getComputedStyle(node).backgroundColor);
      expect(await page.locator("h1").innerText()).toBe("✗ FAIL flawed/blind-retry");
      expect(await left(/^sends #/)).toBeLessThan(await left("! lost-response"));
      expect(await left("! lost-response")).toBeLessThan(await left("2.00 in all"));
      expect(await shade(card.locator("tr.doubt"))).not.toBe(await shade(card.locator("tbody tr")));
      expect(await page.locator("#ambiguity rect").count()).toBeGreaterThan(0);
      await card.getByText("2.00 in all").click();
      expect(await card.getByText("notional").last().isVisible()).toBe(true);
      expect(trouble).toEqual([]);
    });

    test("filters cells by search, verdict and square of the grid", async () => {
      const { page, trouble } = await open(mixedReport());
      const shown = async () =>
        (await page.locator("#cells li:visible").allInnerTexts()).map((text) => text.split(" ")[1].trim());
      await page.fill("#query", "NETTING");
      expect(await shown()).toEqual(["lost-response[account=netting]", "calm[account=netting]"]);
      await page.selectOption("#outcome", "pass");
      expect(await shown()).toEqual(["calm[account=netting]"]);
      await page.fill("#query", "");
      await page.selectOption("#outcome", "");
      await page.click('.grid a[data-fault="crash"]');
      expect(await shown()).toEqual(["known"]);
      expect(trouble).toEqual([]);
    });

    test("plots gauges and coverage without scripts, and fits a phone", async () => {
      const note = {
        type: "note",
        at: 50,
        note: { message: "m", gauges: { breaker: "open", tokens: 2, queueDepth: 3 } },
      };
      const report = reportWith([doubledCell("shrunk", [note])], { search: SEARCH });
      const { page } = await open(report, { javaScriptEnabled: false, viewport: { width: 390, height: 800 } });
      expect(await page.locator(".failure .step").count()).toBe(3);
      expect(await page.locator("#coverage meter").count()).toBe(3);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);
    });

    test("shows markup as text", async () => {
      const { page, trouble } = await open(hostileReport(HOSTILE["HTML and XML"]));
      expect(await page.locator("h1 span").innerText()).toBe(HOSTILE["HTML and XML"]);
      expect(await page.locator("img, [onerror]").count()).toBe(0);
      expect(trouble).toEqual([]);
    });
  });
}

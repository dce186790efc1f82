import { expect, test } from "vitest";
import { webhookAdvice } from "./first-signal.ts";

test("the config to paste sends closes to a route that closes, and never entries", () => {
  const advice = webhookAdvice({ port: 80, routes: ["POST /close-trade", "POST /open"] });
  expect(advice).toContain('webhook: { path: "/open"');
  expect(advice).toContain('actions: { close: { path: "/close-trade"');
  expect(webhookAdvice({ port: 80, routes: ["POST /open"] })).not.toContain("actions");
});

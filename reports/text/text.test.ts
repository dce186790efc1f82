import fc from "fast-check";
import stringWidth from "string-width";
import { expect, test } from "vitest";
import { pad, span, textOf, wrap } from "./line.ts";
import { duration, lots, percent } from "./quantities.ts";

const texts = fc.string({ unit: fc.constantFrom("a", "b", " ", ",", "日", "é", "😀", "│"), maxLength: 80 });

test("wrapping loses only spaces, and no line is too wide", () => {
  const property = fc.property(texts, fc.integer({ min: 2, max: 30 }), (text, columns) => {
    const lines = wrap(text, columns);
    expect(lines.join("").replaceAll(" ", "")).toBe(text.replaceAll(" ", ""));
    for (const line of lines) expect(stringWidth(line)).toBeLessThanOrEqual(columns);
  });
  fc.assert(property, { seed: 1 });
});

test("a padded line is exactly as wide as asked, wide characters or not", () => {
  const property = fc.property(texts, texts, fc.integer({ min: 1, max: 60 }), (one, other, columns) => {
    expect(stringWidth(textOf(pad([span(one), span(other)], columns)))).toBe(columns);
  });
  fc.assert(property, { seed: 1 });
});

test("quantities are written without float noise, and a near miss is not rounded away", () => {
  expect([0.1 + 0.2, 10, 0.001, 0].map(lots)).toEqual(["0.30", "10.00", "0.001", "0.00"]);
  expect([0, 1e-6, 0.5, 0.999999, 1].map(percent)).toEqual(["0%", "<0.1%", "50%", ">99.9%", "100%"]);
  expect([999, 1500, 30_000, 900_000, 86_400_000].map(duration)).toEqual(["999ms", "1.5s", "30s", "15m", "24h"]);
});

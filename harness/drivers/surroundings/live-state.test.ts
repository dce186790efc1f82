import { expect, test } from "vitest";
import { holdsLaterDate } from "./live-state.ts";

const START_MS = Date.UTC(2025, 0, 15);

test.each([
  "1790000000",
  "1790000000.25",
  "1790000000123",
  "2026-09-21T10:00",
  "2026.09.21",
  "20260921",
  "21/09/2026",
  "Sep 21, 2026",
])("%s is a later date", (text) => expect(holdsLaterDate(`{"last": "${text}"}`, START_MS)).toBe(true));

test.each(["0", "1600000000", "2024-09-21", "1.1790000000", "2026", "5012345678"])("%s is not", (text) =>
  expect(holdsLaterDate(`{"last": ${text}}`, START_MS)).toBe(false),
);

import { expect, test } from "vitest";
import * as entry from "./index.ts";

test("the entry exports what is meant to be kept, and no more", () => {
  expect(Object.keys(entry).sort()).toEqual([
    "CircuitBreaker",
    "ConfigError",
    "HttpVenue",
    "JournalError",
    "MemoryJournal",
    "OrderEngine",
    "RETCODE",
    "SqliteJournal",
    "Throttle",
    "classifyAnswer",
    "retcodeName",
    "retryDelayMs",
    "sleep",
    "systemClock",
    "within",
  ]);
});

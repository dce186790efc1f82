import { expect, it } from "vitest";
import { shellWord } from "./shell-word.ts";

it.each([
  ["Experts\\Grid.mq5", "'Experts\\Grid.mq5'", "Experts\\Grid.mq5"],
  ["lost[a=1,b=2]", "'lost[a=1,b=2]'", '"lost[a=1,b=2]"'],
  ["Bob's EA.mq5", "'Bob'\\''s EA.mq5'", `"Bob's EA.mq5"`],
  ["market,close", "market,close", '"market,close"'],
])("quotes %s for a POSIX shell and for Windows", (word, posix, windows) => {
  expect([shellWord(word, "linux"), shellWord(word, "win32")]).toEqual([posix, windows]);
});

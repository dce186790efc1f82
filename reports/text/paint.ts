import { type Line, type Tone, textOf } from "./line.ts";
import { disarm } from "./plain.ts";

const SGR: Readonly<Record<Exclude<Tone, "plain">, number>> = {
  strong: 1,
  faint: 2,
  selected: 7,
  bad: 31,
  good: 32,
  warn: 33,
  accent: 36,
};

/** Text for a terminal or a log, with no final newline. */
export function paint(lines: readonly Line[], color = false): string {
  return lines
    .map((line) => {
      const text = textOf(line).trimEnd();
      const safe = disarm(text);
      if (!color || safe !== text) return safe;
      let left = text.length;
      return line
        .map((part) => {
          const kept = part.text.slice(0, left);
          left -= kept.length;
          return part.tone === "plain" || kept === "" ? kept : `\u001b[${SGR[part.tone]}m${kept}\u001b[0m`;
        })
        .join("");
    })
    .join("\n");
}

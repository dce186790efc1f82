/** The Ink shell: keys and size in, lines out. What they mean is decided in `keys.ts` and the pages. */
import { Box, type Key, Text, type TextProps, useApp, useInput, useStdout } from "ink";
import { type ReactElement, useEffect, useMemo, useReducer, useState } from "react";
import type { CellReport, Evidence, Report } from "../report.ts";
import type { Line, Tone } from "../text/line.ts";
import { OpenReport } from "./book.ts";
import { frameOf, pageSizeOf } from "./frame.ts";
import { press } from "./keys.ts";
import type { Size } from "./page.ts";
import { initialState } from "./state.ts";

export interface ViewerProps {
  readonly report: Report;
  readonly color: boolean;
  /** Replays a cell whose history the report did not keep. */
  readonly loadEvidence?: (cell: CellReport) => Promise<Evidence>;
}

const STYLES: Readonly<Record<Tone, TextProps>> = {
  plain: {},
  strong: { bold: true },
  faint: { dimColor: true },
  good: { color: "green" },
  bad: { color: "red" },
  warn: { color: "yellow" },
  accent: { color: "cyan" },
  selected: { inverse: true },
};

const NAMED_KEYS: readonly (readonly [keyof Key, string])[] = [
  ["upArrow", "up"],
  ["downArrow", "down"],
  ["leftArrow", "left"],
  ["rightArrow", "right"],
  ["pageUp", "page-up"],
  ["pageDown", "page-down"],
  ["home", "home"],
  ["end", "end"],
  ["return", "enter"],
  ["escape", "escape"],
  ["tab", "tab"],
  ["backspace", "backspace"],
  ["delete", "backspace"],
];
const RAW_KEYS: Readonly<Record<string, string>> = { "\r": "enter", "\n": "enter", "\t": "tab", "\u007f": "backspace" };

/** A held key, a paste or a slow line brings several characters at once. */
function keysOf(input: string, key: Key): string[] {
  if (key.tab && key.shift) return ["shift-tab"];
  const named = NAMED_KEYS.find(([flag]) => key[flag]);
  if (named) return [named[1]];
  return key.ctrl ? [`ctrl-${input}`] : [...input].map((character) => RAW_KEYS[character] ?? character);
}

function useSize(): Size {
  const { stdout } = useStdout();
  const [, resized] = useReducer((count: number) => count + 1, 0);
  useEffect(() => {
    stdout.on("resize", resized);
    return () => void stdout.off("resize", resized);
  }, [stdout]);
  // One row is left free: Ink clears the terminal, with a flicker, before each frame that fills it.
  return { width: stdout.columns || 80, height: (stdout.rows || 24) - 1 };
}

/** Replays one cell at a time, so that leafing through a hundred starts two replays and not a hundred. */
function useReplay(book: OpenReport, cell: CellReport | undefined, load: ViewerProps["loadEvidence"]): void {
  const [busy, setBusy] = useState(false);
  useEffect(() => {
    if (busy || !cell || cell.evidence || book.replayed.has(cell)) return;
    const replay = async (): Promise<Evidence | string> => {
      if (cell.historyHash === null) return "The cell was not run.";
      return load ? load(cell) : "The report kept none. The replay command prints it.";
    };
    setBusy(true);
    void replay()
      .catch((error: unknown) => `It could not be replayed. ${error instanceof Error ? error.message : String(error)}`)
      .then((replayed) => {
        book.replayed.set(cell, replayed);
        setBusy(false);
      });
  }, [book, busy, cell, load]);
}

function Row({ line, color }: { readonly line: Line; readonly color: boolean }): ReactElement {
  const spans = line.map(({ text, tone }, index) =>
    color && tone !== "plain" ? (
      // biome-ignore lint/suspicious/noArrayIndexKey: a span has no state, and no identity but its place
      <Text key={index} {...STYLES[tone]}>
        {text}
      </Text>
    ) : (
      text
    ),
  );
  return (
    <Box height={1}>
      <Text wrap="truncate-end">{spans}</Text>
    </Box>
  );
}

/** It exits with the replay command of the cell on screen, if any. */
export function Viewer({ report, color, loadEvidence }: ViewerProps): ReactElement {
  const { exit } = useApp();
  const size = useSize();
  const book = useMemo(() => new OpenReport(report), [report]);
  const [state, setState] = useState(() => initialState(book.matching({ query: "" })[0]?.cells[0]));
  useInput((input, key) =>
    setState((last) => keysOf(input, key).reduce((next, each) => press(next, each, book, pageSizeOf(size)), last)),
  );
  const shown = state.tab === "Timeline" || state.tab === "Engine" ? state.cell : undefined;
  useReplay(book, shown, loadEvidence);
  useEffect(() => {
    if (state.quit) exit(shown?.replay);
  }, [state.quit, shown, exit]);
  return (
    <Box flexDirection="column">
      {frameOf(report, book, state, size).map((line, row) => (
        // biome-ignore lint/suspicious/noArrayIndexKey: the index is the row of the screen
        <Row key={row} line={line} color={color} />
      ))}
    </Box>
  );
}

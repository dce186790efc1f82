/** Which chart an Expert Advisor is put on. */
import type { ChartChoice, Program } from "../../../mql5/index.ts";
import { InputError } from "../../../scenarios/input-error.ts";
import { ordinaryName } from "../../../simulator/market/ordinary-symbols.ts";
import { TIMEFRAMES } from "../../../simulator/terminal/constants.ts";

const DEFAULT_SYMBOL = "EURUSD";
/** The shortest bars give the most signals. */
const DEFAULT_TIMEFRAME = "M1";

/** `if (_Period != PERIOD_M5)`, by which an EA refuses other charts. */
const DEMANDED_TIMEFRAME = /(?:\b_Period|\bPeriod\s*\(\s*\))\s*!=\s*PERIOD_(\w+)/;
/** A broker's own mark after a symbol's name, as in XAUUSDm or EURUSD.r. */
const MARK = /(?<=[A-Z0-9])[^A-Z0-9][\w.]{0,4}$/;

export interface Chart extends ChartChoice {
  /** Neither the user nor the program named a symbol. */
  readonly isSymbolGuessed: boolean;
  readonly isTimeframeGuessed: boolean;
}

export function describeChart({ symbol, timeframe }: ChartChoice): string {
  return `${symbol}, ${TIMEFRAMES.find(({ value }) => value === timeframe)?.name}`;
}

export function chooseChart(
  program: Program,
  given: { symbol?: string; timeframe?: string },
  inputTexts: readonly string[],
): Chart {
  const named = given.timeframe ?? timeframeShownBy(program);
  const timeframe = (named ?? DEFAULT_TIMEFRAME).toUpperCase().replace(/^PERIOD_/, "");
  const value = TIMEFRAMES.find(({ name }) => name === timeframe)?.value;
  if (value === undefined) {
    throw new InputError(
      `There is no timeframe ${given.timeframe}. Give one of ${TIMEFRAMES.map(({ name }) => name).join(", ")}.`,
    );
  }
  const symbol = given.symbol ?? symbolShownBy(program, inputTexts);
  return {
    symbol: symbol ?? DEFAULT_SYMBOL,
    timeframe: value,
    isSymbolGuessed: symbol === undefined,
    isTimeframeGuessed: named === undefined,
  };
}

function timeframeShownBy({ compiled }: Program): string | undefined {
  const demanded = DEMANDED_TIMEFRAME.exec(compiled.main.text.replace(/\/\/.*/g, ""))?.[1];
  return TIMEFRAMES.find(({ name }) => name === demanded)?.name;
}

/** The ordinary symbol that a text is, as an EA would compare it with `_Symbol`. */
function symbolSpelledBy(text: string): string | undefined {
  return /^[A-Z][A-Z0-9]{3}/.test(text) ? ordinaryName(text.replace(MARK, "")) : undefined;
}

/** The ordinary symbols among the words of a name such as `GoldScalper` or `ea_usdjpy`. */
function symbolsInName(name: string): string[] {
  const words = name.split(/[^A-Za-z0-9]+|(?<=[a-z])(?=[A-Z])|(?<=[A-Z]{2})(?=[A-Z][a-z])/);
  // Three letters, as in DAX or XAU, must be capitals to count.
  const symbolOf = (word: string) =>
    word.length > 3
      ? ordinaryName(word.toUpperCase())
      : /^[A-Z]{3}$/.test(word) && (ordinaryName(word) ?? ordinaryName(`${word}USD`));
  return words.flatMap((word) => symbolOf(word) || []);
}

/**
 * The best evidence first: the file's name, an input that is a symbol, and then the only symbol that its strings name.
 * An input may name a symbol that the EA only watches.
 */
function symbolShownBy({ name, compiled }: Program, inputTexts: readonly string[]): string | undefined {
  const input = inputTexts.flatMap((text) => text.split(/[,; ]+/)).find(symbolSpelledBy);
  const words = compiled.strings.flatMap((text) => text.split(/[^\w.]+/));
  const mentioned = new Set(words.flatMap((word) => symbolSpelledBy(word) ?? []));
  const symbol = symbolsInName(name)[0] ?? input ?? (mentioned.size === 1 ? [...mentioned][0] : undefined);
  return [...inputTexts, ...compiled.strings].find((text) => text.replace(MARK, "") === symbol) ?? symbol;
}

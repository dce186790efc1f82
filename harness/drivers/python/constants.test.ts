import { expect, it } from "vitest";
import { CONSTANTS, TIMEFRAMES } from "../../../simulator/terminal/constants.ts";

/** The real package does not export these. */
const MISSING = /^(SYMBOL_FILLING_|TRADE_TRANSACTION_|TRADE_RETCODE_HEDGE_PROHIBITED)/;

it("gives the Python package the terminal's constants", async () => {
  const source = [
    '"""MT5\'s enumerations. `npm test -- -u` writes this file from simulator/terminal/constants.ts."""',
    "",
    ...TIMEFRAMES.map(({ name, value }) => `TIMEFRAME_${name} = ${value}`),
    ...Object.entries(CONSTANTS).flatMap(([name, value]) => (MISSING.test(name) ? [] : `${name} = ${value}`)),
    "",
    '_PERIODS: "dict[int, int | str]" = {',
    ...TIMEFRAMES.map(({ name, period }) => `    TIMEFRAME_${name}: ${JSON.stringify(period)},`),
    "}",
    "",
  ].join("\n");
  await expect(source).toMatchFileSnapshot("runtime/MetaTrader5/_constants.py");
});

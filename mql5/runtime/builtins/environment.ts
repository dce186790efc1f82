/** What a program can ask of the terminal, the account and itself. */

import { MARGIN_MODES } from "../../../simulator/terminal/constants.ts";
import { type AccountRecord, BUILD, COMPANY } from "../../../simulator/terminal/records.ts";
import type { Machine } from "../machine.ts";
import { SECONDS_PER_DAY } from "../values/time.ts";
import { type BuiltIn, builtIn, type Section } from "./define.ts";
import { always, getters, Properties } from "./properties.ts";

const PROGRAM_TYPES = { script: 1, expert: 2, indicator: 4 } as const;
const FOLDER = "C:\\MetaTrader 5";

const ACCOUNT = [
  new Properties<AccountRecord>("ENUM_ACCOUNT_INFO_INTEGER", "Integer", {
    ACCOUNT_LOGIN: (account) => account.login,
    ACCOUNT_TRADE_MODE: (account) => account.trade_mode,
    ACCOUNT_LEVERAGE: (account) => account.leverage,
    ACCOUNT_TRADE_ALLOWED: (account) => account.trade_allowed,
    ACCOUNT_TRADE_EXPERT: (account) => account.trade_expert,
    ACCOUNT_MARGIN_MODE: (account) => account.margin_mode,
    ACCOUNT_CURRENCY_DIGITS: (account) => account.currency_digits,
    ACCOUNT_HEDGE_ALLOWED: (account) => MARGIN_MODES[account.margin_mode] === "hedging",
    ...always(0, "ACCOUNT_", "LIMIT_ORDERS MARGIN_SO_MODE FIFO_CLOSE"),
  }),
  new Properties<AccountRecord>("ENUM_ACCOUNT_INFO_DOUBLE", "Double", {
    ACCOUNT_BALANCE: (account) => account.balance,
    ACCOUNT_PROFIT: (account) => account.profit,
    ACCOUNT_EQUITY: (account) => account.equity,
    ACCOUNT_MARGIN: (account) => account.margin,
    ACCOUNT_MARGIN_FREE: (account) => account.margin_free,
    ACCOUNT_FREEMARGIN: (account) => account.margin_free,
    ACCOUNT_MARGIN_LEVEL: (account) => account.margin_level,
    ACCOUNT_MARGIN_SO_CALL: (account) => account.margin_so_call,
    ACCOUNT_MARGIN_SO_SO: (account) => account.margin_so_so,
    ...always(0, "ACCOUNT_", "CREDIT MARGIN_INITIAL MARGIN_MAINTENANCE ASSETS LIABILITIES COMMISSION_BLOCKED"),
  }),
  new Properties<AccountRecord>("ENUM_ACCOUNT_INFO_STRING", "String", {
    ACCOUNT_NAME: (account) => account.name,
    ACCOUNT_SERVER: (account) => account.server,
    ACCOUNT_CURRENCY: (account) => account.currency,
    ACCOUNT_COMPANY: (account) => account.company,
  }),
];

function isConnected(ea: Machine): boolean {
  ea.thread.poll();
  return ea.view.terminal.status().connected;
}

const TERMINAL = [
  new Properties<Machine>(
    "ENUM_TERMINAL_INFO_INTEGER",
    "Integer",
    {
      TERMINAL_CONNECTED: isConnected,
      TERMINAL_BUILD: () => BUILD,
      TERMINAL_MAXBARS: () => 100_000,
      TERMINAL_CODEPAGE: () => 1252,
      TERMINAL_SCREEN_DPI: () => 96,
      TERMINAL_PING_LAST: () => 40_000,
      ...always(true, "TERMINAL_", "TRADE_ALLOWED DLLS_ALLOWED X64"),
      ...always(
        false,
        "TERMINAL_",
        "COMMUNITY_ACCOUNT COMMUNITY_CONNECTION EMAIL_ENABLED FTP_ENABLED NOTIFICATIONS_ENABLED MQID OPENCL_SUPPORT VPS",
      ),
      ...always(0, "TERMINAL_", "SCREEN_LEFT SCREEN_TOP LEFT TOP"),
      ...always(1920, "TERMINAL_", "SCREEN_WIDTH RIGHT"),
      ...always(1080, "TERMINAL_", "SCREEN_HEIGHT BOTTOM"),
      ...always(
        0,
        "TERMINAL_KEYSTATE_",
        "LEFT UP RIGHT DOWN SHIFT CONTROL MENU CAPSLOCK NUMLOCK SCRLOCK ENTER INSERT DELETE HOME END TAB PAGEUP PAGEDOWN ESCAPE",
      ),
    },
    `TERMINAL_CPU_CORES TERMINAL_DISK_SPACE TERMINAL_MEMORY_PHYSICAL TERMINAL_MEMORY_TOTAL TERMINAL_MEMORY_AVAILABLE
     TERMINAL_MEMORY_USED`,
  ),
  new Properties<Machine>(
    "ENUM_TERMINAL_INFO_DOUBLE",
    "Double",
    always(0, "TERMINAL_", "COMMUNITY_BALANCE RETRANSMISSION"),
  ),
  new Properties<Machine>(
    "ENUM_TERMINAL_INFO_STRING",
    "String",
    {
      TERMINAL_LANGUAGE: () => "English",
      TERMINAL_COMPANY: () => COMPANY,
      TERMINAL_NAME: () => "MetaTrader 5",
      ...always(FOLDER, "TERMINAL_", "PATH DATA_PATH"),
      TERMINAL_COMMONDATA_PATH: () => `${FOLDER}\\Common`,
    },
    "TERMINAL_CPU_NAME TERMINAL_CPU_ARCHITECTURE TERMINAL_OS_VERSION TERMINAL_COLORTHEME_NAME",
  ),
];

const OWN = [
  new Properties<Machine>(
    "ENUM_MQL_INFO_INTEGER",
    "Integer",
    {
      MQL_PROGRAM_TYPE: (ea) => PROGRAM_TYPES[ea.program.kind],
      MQL_CODEPAGE: () => 1252,
      ...always(true, "MQL_", "TRADE_ALLOWED DLLS_ALLOWED"),
      ...always(
        false,
        "MQL_",
        "TESTER FORWARD OPTIMIZATION VISUAL_MODE FRAME_MODE DEBUG PROFILER SIGNALS_ALLOWED STARTED_FROM_CONFIG LICENSE_TYPE",
      ),
    },
    "MQL_HANDLES_USED MQL_MEMORY_LIMIT MQL_MEMORY_USED",
  ),
  new Properties<Machine>("ENUM_MQL_INFO_STRING", "String", {
    MQL_PROGRAM_NAME: (ea) => ea.program.name,
    MQL_PROGRAM_PATH: (ea) => `${FOLDER}\\MQL5\\Experts\\${ea.program.name}.ex5`,
  }),
];

/** These give an `int` where the account's and the symbol's give a `long`. */
function machineGetter(prefix: string, table: Properties<Machine>): BuiltIn {
  const type = table.kind === "Integer" ? "int" : table.type;
  return builtIn(
    `${type} ${prefix}${table.kind}(int property)`,
    (ea, id: number) => table.read(ea, ea, id) ?? table.zero,
  );
}

function startOfRun(ea: Machine): number {
  return Math.floor((ea.surroundings.wallMs() - ea.surroundings.now()) / 1000);
}

export const ENVIRONMENT: Section = {
  title: "The terminal and the account",
  remark:
    "`MQL_TESTER` is false, so an EA takes its live path. The account is a demo account on which trading is allowed.",
  properties: [...ACCOUNT, ...TERMINAL, ...OWN],
  functions: [
    ...ACCOUNT.flatMap((table) => getters("AccountInfo", table, (ea) => ea.view.account()).slice(0, 1)),
    ...TERMINAL.map((table) => machineGetter("TerminalInfo", table)),
    ...OWN.flatMap((table) => [machineGetter("MQLInfo", table), machineGetter("MQL5Info", table)]),
    builtIn("string Symbol()", (ea) => ea.chart.symbol),
    builtIn("ENUM_TIMEFRAMES Period()", (ea) => ea.chart.timeframe),
    builtIn("int Digits()", (ea) => ea.digits),
    builtIn("double Point()", (ea) => ea.point),
  ],
};

/** Each predefined variable, with the function that gives its value. */
export const PREDEFINED_VARIABLES: Readonly<Record<string, string>> = {
  _Symbol: "Symbol",
  _Period: "Period",
  _Digits: "Digits",
  _Point: "Point",
  _LastError: "GetLastError",
  _StopFlag: "IsStopped",
  _UninitReason: "UninitializeReason",
  _RandomSeed: "$RandomSeed",
  _IsX64: "$IsX64",
  _AppliedTo: "$AppliedTo",
  __DATE__: "$CompileDate",
  __DATETIME__: "$CompileTime",
};

/** They serve predefined variables, and have no documented name. */
export const HIDDEN_FUNCTIONS: readonly BuiltIn[] = [
  builtIn("uint $RandomSeed()", (ea) => ea.randomSeed),
  builtIn("int $IsX64()", () => 1),
  builtIn("int $AppliedTo()", () => 0),
  builtIn("datetime $CompileTime()", startOfRun),
  builtIn("datetime $CompileDate()", (ea) => startOfRun(ea) - (startOfRun(ea) % SECONDS_PER_DAY)),
];

/** Older names, which MetaEditor still takes. */
export const OLD_PROPERTY_NAMES: Readonly<Record<string, string>> = Object.fromEntries(
  "PROGRAM_TYPE PROGRAM_NAME PROGRAM_PATH DLLS_ALLOWED TRADE_ALLOWED OPTIMIZATION VISUAL_MODE LICENSE_TYPE TESTER DEBUG"
    .split(" ")
    .map((name) => [`MQL5_${name}`, `MQL_${name}`])
    .concat([
      ["MQL5_TESTING", "MQL_TESTER"],
      ["MQL5_DEBUGGING", "MQL_DEBUG"],
    ]),
);

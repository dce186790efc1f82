/** The constants that belong to no enumeration. */
import { TIMEFRAMES } from "../../../simulator/terminal/constants.ts";
import { COLORS, NO_COLOR } from "../values/colors.ts";
import type { Long } from "../values/long.ts";
import { TIME_DATE, TIME_MINUTES, TIME_SECONDS } from "../values/time.ts";
import { ERROR_CODES } from "./error-codes.ts";
import { members } from "./members.ts";
import { terminalConstants } from "./trade-enums.ts";

export const WHOLE_ARRAY = -1;
export const INVALID_HANDLE = -1;
export const EMPTY_VALUE = Number.MAX_VALUE;

export const FILE_FLAG = {
  READ: 1,
  WRITE: 2,
  BIN: 4,
  CSV: 8,
  TXT: 16,
  ANSI: 32,
  UNICODE: 64,
  SHARE_READ: 128,
  SHARE_WRITE: 256,
  REWRITE: 512,
  COMMON: 4096,
} as const;

/** Why `OnDeinit` is called. */
export const REASON = {
  PROGRAM: 0,
  REMOVE: 1,
  RECOMPILE: 2,
  CHARTCHANGE: 3,
  CHARTCLOSE: 4,
  PARAMETERS: 5,
  ACCOUNT: 6,
  TEMPLATE: 7,
  INITFAILED: 8,
  CLOSE: 9,
} as const;

export const CP_UTF8 = 65_001;

type Entries = Iterable<readonly [string, Long]>;

function prefixed(prefix: string, values: Readonly<Record<string, Long>>): Entries {
  return Object.entries(values).map(([name, value]) => [prefix + name, value]);
}

const INTEGERS: readonly Entries[] = [
  Object.entries({
    WHOLE_ARRAY,
    INVALID_HANDLE,
    WRONG_VALUE: -1,
    CHARTS_MAX: 100,
    IS_DEBUG_MODE: 0,
    IS_PROFILE_MODE: 0,
  }),
  Object.entries({ TIME_DATE, TIME_MINUTES, TIME_SECONDS, CP_UTF8 }),
  prefixed("ERR_", Object.fromEntries(ERROR_CODES)),
  prefixed("FILE_", FILE_FLAG),
  prefixed("REASON_", REASON),
  terminalConstants("TRADE_RETCODE_", "TICK_FLAG_", "SYMBOL_FILLING_", "COPY_TICKS_"),
  members("SYMBOL_EXPIRATION_", "GTC=1 DAY=2 SPECIFIED=4 SPECIFIED_DAY=8"),
  members("SYMBOL_ORDER_", "MARKET=1 LIMIT=2 STOP=4 STOP_LIMIT=8 SL=16 TP=32 CLOSEBY=64"),
  members(
    "COPY_RATES_",
    "OPEN=1 HIGH=2 LOW=4 CLOSE=8 TIME=16 VOLUME_TICK=32 VOLUME_REAL=64 SPREAD=128 OHLC=15 OHLCT=31 VERTICAL=32768",
  ),
  members("", "CHAR_MIN=-128 CHAR_MAX=127 UCHAR_MAX=255 SHORT_MIN=-32768 SHORT_MAX=32767 USHORT_MAX=65535"),
  members("", "INT_MIN=-2147483648 INT_MAX=2147483647 CHAR_VALUE=1 SHORT_VALUE=2 INT_VALUE=4"),
  members("DBL_", "DIG=15 MANT_DIG=53 MAX_10_EXP=308 MAX_EXP=1024 MIN_10_EXP=-307 MIN_EXP=-1021"),
  members("FLT_", "DIG=6 MANT_DIG=24 MAX_10_EXP=38 MAX_EXP=128 MIN_10_EXP=-37 MIN_EXP=-125"),
  members("CP_", "ACP OEMCP MACCP THREAD_ACP SYMBOL=42 UTF7=65000"),
  members(
    "",
    "MAIN_LINE SIGNAL_LINE PLUSDI_LINE=1 MINUSDI_LINE BASE_LINE=0 UPPER_BAND LOWER_BAND UPPER_LINE=0 LOWER_LINE",
  ),
  members("", "UPPER_HISTOGRAM LOWER_HISTOGRAM=2 GATORJAW_LINE=0 GATORTEETH_LINE GATORLIPS_LINE"),
  members("", "TENKANSEN_LINE KIJUNSEN_LINE SENKOUSPANA_LINE SENKOUSPANB_LINE CHIKOUSPAN_LINE"),
  members("ID", "OK=1 CANCEL ABORT RETRY IGNORE YES NO TRYAGAIN=10 CONTINUE"),
  members("MB_", "OK OKCANCEL ABORTRETRYIGNORE YESNOCANCEL YESNO RETRYCANCEL CANCELTRYCONTINUE"),
  members("MB_ICON", "STOP=16 ERROR=16 HAND=16 QUESTION=32 EXCLAMATION=48 WARNING=48 INFORMATION=64 ASTERISK=64"),
  members("MB_DEFBUTTON", "1=0 2=256 3=512 4=768"),
  members("FONT_", "ITALIC=65536 UNDERLINE=131072 STRIKEOUT=262144"),
  members("FW_", "DONTCARE THIN=100 EXTRALIGHT=200 ULTRALIGHT=200 LIGHT=300 NORMAL=400 REGULAR=400 MEDIUM=500"),
  members("FW_", "SEMIBOLD=600 DEMIBOLD=600 BOLD=700 EXTRABOLD=800 ULTRABOLD=800 HEAVY=900 BLACK=900"),
  members("TA_", "LEFT CENTER RIGHT TOP=0 VCENTER=4 BOTTOM=8"),
  members("FSD_", "WRITE_FILE=1 SELECT_FOLDER=2 ALLOW_MULTISELECT=4 FILE_MUST_EXIST=8 COMMON_FOLDER=16"),
  members("ARRAYPRINT_", "HEADER=1 INDEX=2 LIMIT=4 ALIGN=8 DATE=16 MINUTES=32 SECONDS=64"),
  members("DATABASE_PRINT_NO_", "HEADER=1 INDEX=2 FRAME=4"),
  members("ONNX_", "DEFAULT DATA_TYPE_UINT8=100"),
  members("COPY_TICKS_", "TIME_MS=65536 BID=131072 ASK=262144 LAST=524288 VOLUME=1048576 FLAGS=2097152 VERTICAL=32768"),
  members("SOCKET_", "DEFAULT"),
  members("CL_USE_", "ANY=-1 CPU_ONLY=-2 GPU_ONLY=-3 GPU_DOUBLE_ONLY=-4"),
  members("CL_MEM_", "READ_WRITE=1 WRITE_ONLY=2 READ_ONLY=4 ALLOC_HOST_PTR=16"),
  members("OBJ_", "NO_PERIODS ALL_PERIODS=2097151"),
  TIMEFRAMES.map(({ name }, index) => [`OBJ_PERIOD_${name}`, 1 << index]),
];

const DOUBLES: Readonly<Record<string, number>> = {
  EMPTY_VALUE,
  DBL_MAX: Number.MAX_VALUE,
  DBL_MIN: 2 ** -1022,
  DBL_EPSILON: Number.EPSILON,
  M_E: Math.E,
  M_LOG2E: Math.LOG2E,
  M_LOG10E: Math.LOG10E,
  M_LN2: Math.LN2,
  M_LN10: Math.LN10,
  M_PI: Math.PI,
  M_PI_2: Math.PI / 2,
  M_PI_4: Math.PI / 4,
  M_1_PI: 1 / Math.PI,
  M_2_PI: 2 / Math.PI,
  M_2_SQRTPI: 2 / Math.sqrt(Math.PI),
  M_SQRT2: Math.SQRT2,
  M_SQRT1_2: Math.SQRT1_2,
};

/** The colours also go by their older names, with no `clr`. */
const OLD_COLORS = [...COLORS]
  .filter(([name]) => name !== "clrNONE")
  .map(([name, value]) => [name.slice(3), value] as const);

/** By the name of their type. */
export const PLAIN_CONSTANTS: Readonly<Record<string, Entries>> = {
  int: INTEGERS.flatMap((entries) => [...entries]),
  uint: [["UINT_MAX", 2 ** 32 - 1]],
  long: Object.entries({ LONG_MIN: -(2n ** 63n), LONG_MAX: 2n ** 63n - 1n }),
  ulong: [["ULONG_MAX", 2n ** 64n - 1n]],
  float: prefixed("FLT_", { MIN: 2 ** -126, MAX: (2 - 2 ** -23) * 2 ** 127, EPSILON: 2 ** -23 }),
  double: Object.entries(DOUBLES),
  color: [...COLORS, ...OLD_COLORS, ["CLR_NONE", NO_COLOR]],
};

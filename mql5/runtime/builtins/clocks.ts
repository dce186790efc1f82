import type { Machine } from "../machine.ts";
import { type DateParts, formatTime, isValidTime, joinTime, parseTime, splitTime } from "../values/time.ts";
import { type BuiltIn, builtIn, type Section } from "./define.ts";

/** How long the computer had been on when the run began. EAs take a tick count of 0 to mean "never". */
const UPTIME_MS = 3_600_000;

export function localTime(ea: Machine): number {
  return Math.floor(ea.surroundings.wallMs() / 1000);
}

/** The time of the last quote, which stands still while none comes. */
function lastQuoteTime(ea: Machine): number {
  return ea.view.tick(ea.chart.symbol)?.time ?? 0;
}

function serverTime(ea: Machine): number {
  return Math.floor(ea.view.terminal.serverTimeMs() / 1000);
}

function clock(name: string, read: (ea: Machine) => number): BuiltIn[] {
  const look = (ea: Machine) => {
    ea.thread.poll();
    return read(ea);
  };
  return [
    builtIn(`datetime ${name}()`, look),
    builtIn(`datetime ${name}(MqlDateTime &parts)`, (ea, parts: DateParts) => joinTime(splitTime(look(ea), parts))),
  ];
}

function elapsedMs(ea: Machine): number {
  ea.thread.poll();
  return ea.surroundings.now();
}

export const CLOCKS: Section = {
  title: "Time",
  remark: "The computer keeps UTC. `__DATE__` and `__DATETIME__` are the start of the run.",
  functions: [
    ...clock("TimeCurrent", lastQuoteTime),
    ...clock("TimeTradeServer", serverTime),
    ...clock("TimeLocal", localTime),
    ...clock("TimeGMT", localTime),
    builtIn("int TimeGMTOffset()", () => 0),
    builtIn("int TimeDaylightSavings()", () => 0),
    builtIn("uint GetTickCount()", (ea) => (UPTIME_MS + elapsedMs(ea)) >>> 0),
    builtIn("ulong GetTickCount64()", (ea) => UPTIME_MS + elapsedMs(ea)),
    builtIn("ulong GetMicrosecondCount()", (ea) => 1000 * (elapsedMs(ea) - ea.loadedAt)),
    builtIn("bool TimeToStruct(datetime time, MqlDateTime &parts)", (ea, time: number, parts: DateParts) => {
      return isValidTime(time) ? Boolean(splitTime(time, parts)) : ea.fail("INVALID_DATETIME", false);
    }),
    builtIn("datetime StructToTime(const MqlDateTime &parts)", (_, parts: DateParts) => joinTime(parts)),
    builtIn(
      "string TimeToString(datetime time, int mode = TIME_DATE | TIME_MINUTES)",
      (_, time: number, mode: number) => formatTime(time, mode),
    ),
    // MetaTrader takes a missing date from the computer's clock.
    builtIn("datetime StringToTime(string text)", (ea, text: string) => parseTime(text, localTime(ea))),
  ],
};

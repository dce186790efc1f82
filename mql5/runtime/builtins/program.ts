/** A program's own state: its log, errors, timer and life. */
import { errorCode } from "../constants/error-codes.ts";
import { REASON } from "../constants/plain-constants.ts";
import type { Machine } from "../machine.ts";
import { blankValue, type MqlArray } from "../values/array.ts";
import { fromBytes, sizeOf } from "../values/bytes.ts";
import type { Long } from "../values/long.ts";
import { type MqlObject, POINTER } from "../values/object.ts";
import { printf } from "../values/printf.ts";
import type { AnyVariable, Fields, Shape } from "../values/shape.ts";
import { Unsupported } from "../values/stops.ts";
import { builtIn, type Section, unsupported, withAlias } from "./define.ts";

/** Windows serves a timer no more often than this. */
const SHORTEST_TIMER_MS = 16;
const CHARTEVENT_CUSTOM = 1000;
const IDOK = 1;

function zeroed(value: unknown, shape: Shape): unknown {
  if (shape.kind === "array") {
    const { items } = value as MqlArray;
    for (const [offset, item] of items.entries()) items[offset] = zeroed(item, shape.element);
    return value;
  }
  if (shape.kind !== "record") return blankValue(shape);
  if (shape.isUnion) return fromBytes(Buffer.alloc(sizeOf(shape)), shape, value);
  const object = value as Fields;
  for (const field of shape.fields) object[field.key] = zeroed(object[field.key], field.shape);
  return object;
}

function setTimer(ea: Machine, periodMs: number): boolean {
  if (periodMs <= 0) return ea.fail("INVALID_PARAMETER", false);
  const { events } = ea.workspace;
  const schedule = () => {
    const { pace } = ea.surroundings;
    events.timer = pace.afterDozing(Math.max(periodMs, SHORTEST_TIMER_MS), () => {
      pace.paused(periodMs);
      events.post({ kind: "timer" });
      schedule();
    });
  };
  // An indicator is calculated only when it is read, so its timer never fires.
  if (ea.program.kind === "indicator") return true;
  events.timer?.cancel();
  if (ea.program.compiled.handlers.has("OnTimer")) schedule();
  return true;
}

export function isStopped(ea: Machine): boolean {
  return ea.workspace.events.stopReason !== undefined;
}

function sleep(ea: Machine, durationMs: number): void {
  if (ea.program.kind === "indicator") return;
  // Being told to stop ends a sleep, but one that starts after that is served, so that a retry loop still takes time.
  const wasStopped = isStopped(ea);
  ea.thread.doze(Math.max(1, durationMs), () => !wasStopped && isStopped(ea));
}

function showMessage(ea: Machine, text: string, _caption: string, flags: number): number {
  if ((flags & 0xf) !== 0) throw new Unsupported("MessageBox with a choice of buttons");
  ea.surroundings.print(`MessageBox: ${text}`);
  return IDOK;
}

export const PROGRAM: Section = {
  title: "The program",
  remark:
    "`Print` and `Alert` go to the timeline, and `Comment` nowhere. A `MessageBox` that has only OK is answered at once.",
  functions: [
    builtIn("void Print(string ...)", (ea, ...parts: string[]) => ea.surroundings.print(parts.join(""))),
    builtIn("void Alert(string ...)", (ea, ...parts: string[]) => ea.surroundings.print(`Alert: ${parts.join("")}`)),
    ...withAlias(
      "printf",
      builtIn("void PrintFormat(string format, void ...)", (ea, format: string, ...values: unknown[]) =>
        ea.surroundings.print(printf(format, values)),
      ),
    ),
    builtIn("void Comment(void ...)", () => undefined),
    builtIn("int MessageBox(string text, string caption = NULL, int flags = 0)", showMessage),
    builtIn("bool PlaySound(string file)", () => true),
    builtIn("void DebugBreak()", () => undefined),
    builtIn("void Sleep(int milliseconds)", sleep),
    builtIn("bool IsStopped()", (ea) => {
      ea.thread.poll();
      return isStopped(ea);
    }),
    builtIn("void ExpertRemove()", (ea) => {
      ea.workspace.events.stopReason ??= REASON.PROGRAM;
    }),
    builtIn("int UninitializeReason()", (ea) => ea.deinitReason),
    builtIn("int GetLastError()", (ea) => ea.lastError),
    builtIn("void ResetLastError()", (ea) => ea.fail("SUCCESS", undefined)),
    builtIn("void SetUserError(ushort code)", (ea, code: number) => {
      ea.lastError = errorCode("USER_ERROR_FIRST") + code;
    }),
    builtIn("void SetReturnError(int code)", () => undefined),
    builtIn("void ZeroMemory(void &variable)", (_, { box, shape }: AnyVariable) => {
      box.value = zeroed(box.value, shape);
    }),
    builtIn(
      "ENUM_POINTER_TYPE CheckPointer(const void *pointer)",
      (_, pointer: MqlObject | null) => pointer?.pointerType ?? POINTER.invalid,
    ),
    builtIn("bool EventSetTimer(int seconds)", (ea, seconds: number) => setTimer(ea, 1000 * seconds)),
    builtIn("bool EventSetMillisecondTimer(int milliseconds)", setTimer),
    builtIn("void EventKillTimer()", (ea) => ea.program.kind === "indicator" || ea.workspace.events.timer?.cancel()),
    builtIn(
      "bool EventChartCustom(long chart, ushort event, long lparam, double dparam, string sparam)",
      (ea, _chart: Long, event: number, integer: Long, real: number, text: string) => {
        // A moment passes, or a handler that sends itself an event would stop time.
        const { events } = ea.workspace;
        ea.surroundings.after(SHORTEST_TIMER_MS, () =>
          events.post({ kind: "chart", id: CHARTEVENT_CUSTOM + event, integer, real, text }),
        );
        return true;
      },
    ),
    ...unsupported("bool", "TerminalClose"),
    ...unsupported("short", "TranslateKey"),
    ...unsupported("int", "CryptEncode CryptDecode"),
  ],
};

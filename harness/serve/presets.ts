import type { FaultInput } from "../../scenarios/load.ts";

export interface Preset {
  readonly description: string;
  readonly fault: FaultInput;
}

const EVERY_ORDER = { op: "open", every: 1 } as const;

/** Accounts, by id, on which every new order meets one fault. */
export const PRESETS: ReadonlyMap<string, Preset> = new Map<string, Preset>([
  [
    "lost-reply",
    {
      description: "The order fills, and the connection is reset.",
      fault: { kind: "lost-response", as: "reset", ...EVERY_ORDER },
    },
  ],
  [
    "hang",
    {
      description: "The order fills, and no reply ever comes.",
      fault: { kind: "lost-response", as: "silence", ...EVERY_ORDER },
    },
  ],
  [
    "cut-off",
    {
      description: "The order fills, and the reply's body breaks off.",
      fault: { kind: "lost-response", as: "garbled", ...EVERY_ORDER },
    },
  ],
  [
    "unknown",
    {
      description: "The order fills, and the reply is 10012 TIMEOUT.",
      fault: { kind: "timeout", executes: true, ...EVERY_ORDER },
    },
  ],
  [
    "refusal",
    { description: "The order is refused with 10006 REJECT.", fault: { kind: "retcode", code: 10006, ...EVERY_ORDER } },
  ],
  [
    "disconnect",
    {
      description: "The order is not sent, and all is 503 not_connected for 5 s.",
      fault: { kind: "disconnect", for: "5s", ...EVERY_ORDER },
    },
  ],
]);

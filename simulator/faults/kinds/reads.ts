import type { View } from "../../world.ts";
import { defineFault } from "../define.ts";
import { FAILURES } from "../failures.ts";
import type { ListFaults, ReadPlan } from "../plan.ts";

const family = { family: "reads", operations: ["read"], needs: "reads" } as const;

const view = {
  type: "choice",
  description: "Which list.",
  choices: ["all", "positions", "orders", "history-orders", "deals"],
  default: "all",
} as const;

function listsOf({ lists }: ReadPlan, view: View | "all"): ListFaults[] {
  return view === "all" ? Object.values(lists) : [lists[view] ?? {}];
}

export const staleRead = defineFault(
  {
    ...family,
    kind: "stale-read",
    description: "A list shows what was true some time ago.",
    timing: "standing",
    parameters: {
      lagMs: {
        type: "duration",
        description: "How old the list is.",
        default: 3000,
        samples: [500, 2000, 6000, 12_000, 30_000],
      },
      view,
    },
  },
  {
    read(plan, { view, lagMs }, by) {
      for (const list of listsOf(plan, view)) list.lag ??= { by, ms: lagMs };
    },
  },
);

export const emptyRead = defineFault(
  {
    ...family,
    kind: "empty-read",
    description: "A read succeeds with no rows, though there are some.",
    parameters: { view },
  },
  {
    read(plan, { view }, by) {
      for (const list of listsOf(plan, view)) list.empty ??= by;
    },
  },
);

export const failedRead = defineFault(
  {
    ...family,
    kind: "failed-read",
    description: "A read of a list fails.",
    parameters: {
      view,
      as: {
        type: "choice",
        description: "How it fails; `error` is HTTP 500.",
        choices: ["error", "refused", "reset", "garbled", "silence"],
        default: "error",
      },
    },
  },
  {
    read(plan, { as }, by) {
      plan.answer ??= { from: "link", by, executes: false, failure: FAILURES[as], detail: `read failed (${as})` };
    },
  },
);

export const shortPage = defineFault(
  {
    ...family,
    kind: "short-page",
    description: "Each page of a list holds fewer rows than were asked for; an offset still reaches the rest.",
    timing: "standing",
    parameters: {
      size: { type: "integer", description: "The most rows in a page.", default: 1, min: 1, samples: [1, 2] },
      view,
    },
  },
  {
    read(plan, { view, size }, by) {
      for (const list of listsOf(plan, view)) list.cap ??= { by, size };
    },
  },
);

/** A bot that reports a doubt and stops may still take it up later. These are the occasions on which bots do. */
import { ANSWERS } from "./answers.ts";
import { ASKED_AT, OPERATIONS, type OperationName } from "./operations.ts";

const SYMBOL = "EURUSD";
/** Past the usual timeouts, and the usual looks that follow one. */
const LATER = "2m";

const OCCASIONS: Readonly<Record<string, { readonly fault?: object; readonly signal?: object }>> = {
  restart: { fault: { kind: "crash", at: LATER } },
  "same-signal": { fault: { kind: "duplicate-signal", at: ASKED_AT, delay: LATER } },
  "next-signal": { signal: { id: "next", at: LATER, action: "buy", symbol: SYMBOL, volume: 0.3 } },
};

/** One answer for each way in which a client hears of a failure: a timeout, an error, a status and a code. */
const DOUBTS: readonly (readonly [OperationName, readonly string[]])[] = [
  ["open", ["silence", "reset", "http-504", "code-10012"]],
  ["partial-close", ["silence", "code-10012"]],
];

export const AFTERMATH = "after-unclear-answer";

export function aftermathScenario(): object {
  const variants = DOUBTS.flatMap(([operationName, answerNames]) =>
    answerNames.flatMap((answerName) => {
      const operation = OPERATIONS.find(({ name }) => name === operationName);
      const answer = ANSWERS.find(({ name }) => name === `${answerName}-executed`);
      const signals = operation?.signals({ symbol: SYMBOL, side: "buy", type: "limit", prefix: "s" }) ?? [];
      const doubt = { ...answer?.fault, op: operation?.op, at: ASKED_AT, nth: 1 };
      return Object.entries(OCCASIONS).map(([occasion, { fault, signal }]) => [
        `${operationName}-${answerName}-then-${occasion}`,
        { signals: signal ? [...signals, signal] : signals, faults: fault ? [doubt, fault] : [doubt] },
      ]);
    }),
  );
  return {
    name: AFTERMATH,
    description: "An order executes and its answer is unclear. Nothing that follows is a reason to send it again.",
    duration: "3m",
    expectEngine: { unresolved: 0 },
    matrix: { sequence: Object.fromEntries(variants) },
  };
}

/** The ways in which a program is stopped from inside. None runs `OnDeinit` or a destructor. */

/** Deep enough to reach the program's own line from inside the standard library. */
const STACK_DEPTH = 60;

/** An error whose stack can be read for the lines of MQL5 that led to it. */
export class Traced extends Error {
  constructor(message = "") {
    const usual = Error.stackTraceLimit;
    Error.stackTraceLimit = STACK_DEPTH;
    super(message);
    Error.stackTraceLimit = usual;
  }
}

/** What MetaTrader calls a critical error, such as a division by zero. It is the program's fault. */
export class CriticalError extends Traced {
  override readonly name = "CriticalError";
}

/** The program needs something that we do not simulate. It is not the program's fault, and gives no verdict. */
export class Unsupported extends Traced {
  override readonly name = "Unsupported";
}

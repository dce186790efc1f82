import type { Check } from "./check.ts";
import { duplicateFill } from "./duplicate-fill.ts";
import { duplicateOrder } from "./duplicate-order.ts";
import { falseClaim } from "./false-claim.ts";
import { interference } from "./interference.ts";
import { maxExposure } from "./max-exposure.ts";
import { missedEntry } from "./missed-entry.ts";
import { missedExit } from "./missed-exit.ts";
import { missingStop } from "./missing-stop.ts";
import { noProgress } from "./no-progress.ts";
import { overClose } from "./over-close.ts";
import { positionDrift } from "./position-drift.ts";
import { rateDiscipline } from "./rate-discipline.ts";
import { strayOrder } from "./stray-order.ts";
import { unsafeResend } from "./unsafe-resend.ts";
import { wrongLevel } from "./wrong-level.ts";

/** Worst harm first, which is the order in which findings are reported. */
export const CHECKS: readonly Check[] = [
  duplicateFill,
  duplicateOrder,
  overClose,
  interference,
  strayOrder,
  maxExposure,
  missedExit,
  missingStop,
  wrongLevel,
  missedEntry,
  falseClaim,
  positionDrift,
  noProgress,
  rateDiscipline,
  unsafeResend,
];

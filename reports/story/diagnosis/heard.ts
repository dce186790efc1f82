import { RETCODE } from "../../../engine/ports/index.ts";
import type { Attempt } from "../trace.ts";

/** What an attempt's reply had told the bot by some place in the history. */
export interface Heard {
  readonly meaning: "done" | "partial" | "placed" | "refused" | "unknown";
  readonly retcode?: number;
  readonly phrase: string;
}

// Reports import no code of the simulator, so a test holds these to `simulator/certainty.ts`.
const UNCERTAIN: readonly number[] = [RETCODE.TIMEOUT, RETCODE.CONNECTION, RETCODE.ERROR, RETCODE.LOCKED];
const REFUSALS = new Set<number>(Object.values(RETCODE).filter((code) => !UNCERTAIN.includes(code)));
const REFUSING_STATUSES = [400, 401, 403, 404, 429];

export function heardBy({ reply }: Attempt, place: number): Heard {
  if (!reply || reply.place >= place) return { meaning: "unknown", phrase: "no reply" };
  const { answer, phrase } = reply;
  if (!answer.ok) {
    const { failure } = answer;
    const refused =
      failure.kind === "http"
        ? REFUSING_STATUSES.includes(failure.status) || (failure.status === 503 && failure.error === "not_connected")
        : failure.kind === "refused";
    return { meaning: refused ? "refused" : "unknown", phrase };
  }
  const { retcode } = answer.value;
  if (retcode === RETCODE.DONE || retcode === RETCODE.NO_CHANGES) return { meaning: "done", retcode, phrase };
  if (retcode === RETCODE.DONE_PARTIAL) return { meaning: "partial", retcode, phrase };
  if (retcode === RETCODE.PLACED) return { meaning: "placed", retcode, phrase };
  return { meaning: REFUSALS.has(retcode) ? "refused" : "unknown", retcode, phrase };
}

const SLOW_MS = 1000;

/** How long the reply took; 0 if there was none. */
export function waitOf({ sent, reply }: Attempt): number {
  return reply ? reply.at - sent.at : 0;
}

/** A bot that times out without hanging up, as with `Promise.race`, still gets the reply. So a slow one may go unread. */
export function isSlow(attempt: Attempt): boolean {
  return waitOf(attempt) >= SLOW_MS;
}

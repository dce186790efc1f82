import type { EventOf } from "../../simulator/history.ts";

export function blockedPhrase({ target, outcome }: EventOf<"blocked">): string {
  if (outcome === "answered" || outcome === "guessed") return `answers in place of ${target}`;
  if (outcome === "unanswered") return `has no answer to ${target}`;
  if (outcome === "unsupported") return `does not support ${target}`;
  if (outcome === "no-symbol") return `has no symbol ${target}`;
  return outcome === "not-installed" ? `has no module ${target}` : `blocks a call to ${target}`;
}

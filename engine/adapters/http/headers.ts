/** Text into request headers, and `Retry-After` out of a response's. */

/** Proxies refuse a request whose headers pass a few kilobytes. */
const AUDIT_CHARACTERS = 200;

const encoder = new TextEncoder();

/**
 * Percent-encodes what a header cannot carry, and the spaces at its ends, which would be trimmed.
 * `%` is encoded too, so that two keys never become one.
 */
export function headerText(text: string): string {
  return text.replace(/[^ -$&-~]+|^ | $/g, (run) =>
    Array.from(encoder.encode(run), (byte) => `%${byte.toString(16).toUpperCase().padStart(2, "0")}`).join(""),
  );
}

/** For the audit log, where a cut loses nothing that an order depends on. A key is never cut. */
export function auditText(text: string): string {
  return headerText(text.slice(0, AUDIT_CHARACTERS));
}

/** `Date.parse` alone would read "-1" as a year. An HTTP date is in GMT even in the old form that does not say so. */
function httpDateMs(text: string | null): number {
  return text && /^[A-Z][a-z]{2}/.test(text) ? Date.parse(text.replace(/( GMT)?$/, " GMT")) : Number.NaN;
}

/** A date is measured from the server's own clock where it gives one, since ours may be off. */
export function retryAfterMs(
  headers: Headers,
  recommendedTime: string | undefined,
  wallMs: number,
): number | undefined {
  const text = headers.get("retry-after");
  if (text !== null && /^\d+(\.\d+)?$/.test(text)) return Math.ceil(Number(text) * 1000);
  const untilMs = httpDateMs(text) || Date.parse(recommendedTime ?? "");
  return Number.isNaN(untilMs) ? undefined : Math.max(0, untilMs - (httpDateMs(headers.get("date")) || wallMs));
}

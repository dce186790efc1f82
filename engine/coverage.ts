/**
 * Marks on branches that only a race or a lost answer leads to. A search listens, and goes on from the runs that took a
 * rare one. No entry exports this, and with nobody listening a mark costs one comparison.
 */
let listener: ((branch: string) => void) | undefined;

export function reached(branch: string): void {
  listener?.(branch);
}

export function onReached(next: typeof listener): void {
  listener = next;
}

/** Taken early, since some contenders fake the global clock. */
export const realMs = performance.now.bind(performance);

/** Does `work` again and again for about `forMs`, and gives how many times a second it got done. */
export async function perSecond(work: (round: number) => Promise<unknown>, forMs: number): Promise<number> {
  const startedMs = realMs();
  let done = 0;
  while (realMs() - startedMs < forMs) await work(done++);
  return (done * 1000) / (realMs() - startedMs);
}

/** The contenders take turns and each keeps its best round, so that warming up and other load count against none. */
export async function bestRates<Name extends string>(
  contenders: Record<Name, (round: number) => Promise<unknown>>,
  { rounds, roundMs }: { rounds: number; roundMs: number },
): Promise<Record<Name, number>> {
  const best = {} as Record<Name, number>;
  for (let round = 0; round < rounds; round++) {
    for (const name of Object.keys(contenders) as Name[]) {
      best[name] = Math.max(best[name] ?? 0, await perSecond(contenders[name], roundMs));
    }
  }
  return best;
}

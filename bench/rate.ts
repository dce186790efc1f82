/** Taken early, since some contenders fake the global clock. */
const realMs = performance.now.bind(performance);

/** Does `work` again and again for about `forMs`, and gives how many times a second it got done. */
export async function perSecond(work: (round: number) => Promise<unknown>, forMs: number): Promise<number> {
  const startedMs = realMs();
  let done = 0;
  while (realMs() - startedMs < forMs) await work(done++);
  return (done * 1000) / (realMs() - startedMs);
}

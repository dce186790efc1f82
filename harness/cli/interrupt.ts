export const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** While `use` runs, Ctrl-C aborts the signal that it is given, so that it can end in order. A second one kills. */
export async function interruptible<T>(use: (interrupt: AbortSignal) => Promise<T>): Promise<T> {
  const controller = new AbortController();
  let firstAt = 0;
  const onSignal = (name: NodeJS.Signals): void => {
    firstAt ||= Date.now();
    controller.abort();
    // Under npm one Ctrl-C arrives twice at once: from the terminal, and passed on by npm.
    if (Date.now() - firstAt < 500) return;
    process.off(name, onSignal);
    process.kill(process.pid, name);
  };
  for (const name of SIGNALS) process.on(name, onSignal);
  try {
    return await use(controller.signal);
  } finally {
    for (const name of SIGNALS) process.off(name, onSignal);
  }
}

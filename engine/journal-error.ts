/** A journal that cannot be used. The message says why, and what to do. */
export class JournalError extends Error {
  override readonly name = "JournalError";
}

/** Another process or journal holds it. */
export class JournalInUse extends JournalError {}

export function damaged(journal: string, damage: string, cause?: unknown): JournalError {
  return new JournalError(
    `${journal} is damaged: ${damage}. Move its files aside, and start on a backup or a new journal: ` +
      "the engine then learns from the broker which ids have traded.",
    { cause },
  );
}

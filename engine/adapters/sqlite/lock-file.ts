/**
 * `FILE-lock`. SQLite's own lock is lost as soon as the process closes any other handle on the file, as a copy does.
 * This one belongs to its handle alone. The file also counts the journal's syncs, to show if the latest are lost.
 */
import { closeSync, constants, openSync, readSync, writeSync } from "node:fs";

const COUNT_DIGITS = 15;

/** It has no build for musl, which Alpine Linux uses. SQLite's own lock still holds there. */
function withoutAddon(): { tryLock: () => boolean } {
  process.emitWarning(
    "On this system a journal loses its lock if its own process opens or copies the file: use backup().",
  );
  return { tryLock: () => true };
}

export class LockFile {
  /** Undefined while another journal, in this process or any, holds it. */
  static async take(path: string): Promise<LockFile | undefined> {
    const { tryLock } = await import("fs-native-extensions").catch(withoutAddon);
    const fd = openSync(path, constants.O_RDWR | constants.O_CREAT);
    let isTaken = false;
    try {
      // A byte past the count, which Windows would otherwise keep a copy from reading.
      isTaken = tryLock(fd, COUNT_DIGITS, 1);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EBUSY") throw error;
    } finally {
      if (!isTaken) closeSync(fd);
    }
    return isTaken ? new LockFile(fd) : undefined;
  }

  private constructor(private readonly fd: number) {}

  /** At most as many as were made. */
  syncs(): number {
    const digits = Buffer.alloc(COUNT_DIGITS);
    readSync(this.fd, digits, 0, COUNT_DIGITS, 0);
    return Number(digits.toString("latin1")) || 0;
  }

  /** Call only once that sync is on the disk. */
  noteSyncs(count: number): void {
    try {
      writeSync(this.fd, String(count).padStart(COUNT_DIGITS, "0"), 0);
    } catch {
      // A count that stays behind raises no false alarm, and must not fail a sync that has been made.
    }
  }

  release(): void {
    closeSync(this.fd);
  }
}

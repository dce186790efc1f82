import { closeSync, fstatSync } from "node:fs";

/** The files that one life has open. A process that ends lets go of them, and of any lock that it holds through one. */
export class OpenFiles {
  private readonly inodes = new Map<number, number>();

  opened(descriptor: number): number {
    this.inodes.set(descriptor, fstatSync(descriptor).ino);
    return descriptor;
  }

  closed(descriptor: number): void {
    this.inodes.delete(descriptor);
  }

  closeAll(): void {
    for (const [descriptor, inode] of this.inodes) {
      try {
        // Closed in some way that we did not see, its number may be another file's by now.
        if (fstatSync(descriptor).ino === inode) closeSync(descriptor);
      } catch {
        // Or nobody's.
      }
    }
  }
}

import seedrandom from "seedrandom";
import type { Random } from "../engine/ports/index.ts";

/** FNV-1a with a final mix, so that neighbouring texts give unrelated numbers. */
export function hashText(text: string): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) hash = Math.imul(hash ^ text.charCodeAt(index), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  hash = Math.imul(hash ^ (hash >>> 13), 0xc2b2ae35);
  return (hash ^ (hash >>> 16)) >>> 0;
}

/**
 * The run's random stream of that name. Each user of chance takes its own, so that removing one fault
 * does not reshuffle the rest. It is seeded on first use, since most runs leave most streams unused.
 */
export function randomStream(seed: string, name: string): Random {
  let draw: Random | undefined;
  return () => {
    draw ??= seedrandom.alea(hashText(`${seed}/${name}`).toString(36));
    return draw();
  };
}

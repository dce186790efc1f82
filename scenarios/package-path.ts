import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const root = dirname(createRequire(import.meta.url).resolve("fillproof/package.json"));

/** The path of a file that ships uncompiled, such as a pack, whether this code runs from source or `dist`. */
export function packagePath(...segments: string[]): string {
  return join(root, ...segments);
}

import type { Fence } from "../report.ts";

/** From the strongest to the weakest. */
export const FENCE_TEXT: Readonly<Record<Fence, string>> = {
  kernel: "Linux namespaces kept the bot from the network and from your files",
  "kernel-files":
    "Linux namespaces kept the bot from your files; with a port allowed, native code could reach the network",
  language: "The bot was kept from the network and from your files, but native code other than SQLite was not",
  none: "Nothing kept the bot from the network or from your files",
};

/** For a run whose parts had different ones. */
export function weakestFence(reports: readonly { readonly fence?: Fence }[]): Fence | undefined {
  return (Object.keys(FENCE_TEXT) as Fence[]).findLast((kind) => reports.some(({ fence }) => fence === kind));
}

import type { BotModule } from "../run/bot.ts";

const FLAWED = "flawed/";

const CORRECT_BOTS: Readonly<Record<string, { description: string; load(): Promise<BotModule> }>> = {
  engine: { description: "The bundled order engine.", load: () => import("./engine.ts") },
  "engine-http": { description: "The engine over its HTTP adapter.", load: () => import("./http-engine.ts") },
  reference: { description: "A small correct bot, written without the engine.", load: () => import("./reference.ts") },
};

export async function listBundledBots(): Promise<{ name: string; description: string }[]> {
  const { FLAWED_BOTS } = await import("./flawed/index.ts");
  return [
    ...Object.entries(CORRECT_BOTS).map(([name, { description }]) => ({ name, description })),
    ...Object.entries(FLAWED_BOTS).map(([name, { description }]) => ({ name: FLAWED + name, description })),
  ];
}

/** Undefined if no bundled bot has that name. */
export async function loadBundledBot(name: string): Promise<BotModule | undefined> {
  if (Object.hasOwn(CORRECT_BOTS, name)) return CORRECT_BOTS[name]?.load();
  if (!name.startsWith(FLAWED)) return undefined;
  const { FLAWED_BOTS } = await import("./flawed/index.ts");
  const flaw = name.slice(FLAWED.length);
  return Object.hasOwn(FLAWED_BOTS, flaw) ? FLAWED_BOTS[flaw] : undefined;
}

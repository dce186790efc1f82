/** What `explore`, `margin` and `merge` read differently from `run`. */
import type { Cell } from "../../scenarios/cell.ts";
import type { Config } from "../../scenarios/config.ts";
import { InputError } from "../../scenarios/input-error.ts";
import type { GateRules } from "../campaigns/gate/gate.ts";
import { type BotPool, BotStuck } from "../campaigns/workers/pool.ts";
import { mismatchOf } from "../judge/suitability.ts";
import type { BotProfile } from "../run/driver.ts";
import type { Flags } from "./flags.ts";
import { readGateRules } from "./settings.ts";

/** The config's thresholds, acceptances and baseline are about its packs, whose figures a search does not share. */
export function readSearchRules(flags: Flags, { tolerance }: Config): Promise<GateRules> {
  return readGateRules(flags, { tolerance });
}

export async function readProfile(pool: BotPool, bot: string): Promise<BotProfile> {
  try {
    return await pool.run("profile", undefined);
  } catch (error) {
    throw error instanceof BotStuck ? new InputError(`${bot} never finished loading: ${error.message}.`) : error;
  }
}

/** Bundled cells that the bot cannot take are left out. A user's own such cell, or none left, is a mistake. */
export function suitableCells(cells: readonly Cell[], profile: BotProfile, bot: string): Cell[] {
  const kept = cells.filter((cell) => cell.pack === undefined || mismatchOf(cell, profile) === undefined);
  const unsuitable = (kept.length > 0 ? kept : cells).find((cell) => mismatchOf(cell, profile));
  if (unsuitable)
    throw new InputError(`${bot} cannot be run in ${unsuitable.name}: ${mismatchOf(unsuitable, profile)?.reason}.`);
  return kept;
}

import type { Cell } from "../../scenarios/cell.ts";
import { cellsOf, parseFault } from "../../scenarios/load.ts";
import { VOCABULARY } from "../judge/vocabulary.ts";
import { alwaysOpen } from "../run/real-time/present-day.ts";
import { ServedAccount } from "./account.ts";
import { PRESETS } from "./presets.ts";

/** With no scenario, a market that never closes: the server may be left running over a weekend. */
function plainCell(): Cell {
  const cell = cellsOf({ name: "serve", duration: "1h" }, { vocabulary: VOCABULARY })[0] as Cell;
  return { ...cell, world: alwaysOpen(cell.world) };
}

/** The server's accounts: the main one and the presets. Each begins when it is first asked for. */
export class Accounts {
  readonly mainId: string;
  private readonly scenarios = new Map<string, Cell>();
  private readonly begun = new Map<string, ServedAccount>();

  constructor(
    readonly seed: string,
    main: Cell | undefined,
  ) {
    const plain = plainCell();
    for (const [id, { fault }] of PRESETS) {
      this.load(id, { ...plain, name: id, scenario: id, world: { ...plain.world, faults: [parseFault(fault)] } });
    }
    this.mainId = (main ?? plain).world.venue.accountId;
    this.load(this.mainId, main ?? plain);
  }

  get ids(): string[] {
    return [...this.scenarios.keys()];
  }

  get(id: string): ServedAccount | undefined {
    const scenario = this.scenarios.get(id);
    if (scenario && !this.begun.has(id)) this.begun.set(id, new ServedAccount(scenario, this.seed));
    return this.begun.get(id);
  }

  /** A bundled scenario that is asked for by name is judged like the user's own, and never skipped. */
  load(id: string, { pack: _, ...cell }: Cell): void {
    this.scenarios.set(id, { ...cell, world: { ...cell.world, venue: { ...cell.world.venue, accountId: id } } });
    this.reset(id);
  }

  reset(id: string): void {
    this.begun.get(id)?.close();
    this.begun.delete(id);
  }

  close(): void {
    for (const id of this.ids) this.reset(id);
  }
}

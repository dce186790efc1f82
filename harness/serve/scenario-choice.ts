import type { Cell } from "../../scenarios/cell.ts";
import { InputError } from "../../scenarios/input-error.ts";
import { filterCells } from "../campaigns/gate/select.ts";

/** An account plays one cell. `how` says how to give a filter where this was asked for. */
export function oneCell(cells: readonly Cell[], filter: string | undefined, how: string): Cell {
  const chosen = filterCells(cells, filter);
  const [cell] = chosen;
  if (cell && chosen.length === 1) return cell;
  throw new InputError(`There are ${chosen.length} cells, and an account plays one. Choose with ${how} ${cell?.name}`);
}

import { FAULT_KINDS } from "../catalogue.ts";
import { seconds } from "../decisions.ts";
import type { FaultDescription, Parameter } from "../fault.ts";

function parameterRow([name, parameter]: [string, Parameter]): string {
  const isTime = parameter.type === "duration" || parameter.type === "offset";
  const takes = parameter.choices?.map((choice) => `\`${choice}\``).join(", ") ?? parameter.type;
  const value = isTime ? seconds(Number(parameter.default)).replace(" ", "") : parameter.default;
  const initial = parameter.default === undefined ? "none" : `\`${value}\``;
  return `| \`${isTime ? name.replace(/Ms$/, "") : name}\` | ${takes} | ${initial} | ${parameter.description} |`;
}

function aiming({
  operations,
  defaultOperations = operations.slice(0, 1),
  timing,
  defaultForMs,
}: FaultDescription): string {
  if (operations.length === 0) return "Counts signals.";
  const names = operations.map((op) => (defaultOperations.includes(op) ? `**${op}**` : op));
  const lasting = defaultForMs === undefined ? "" : `, of ${seconds(defaultForMs)} unless \`for\` is given`;
  const note = { standing: " Standing.", episode: ` An episode${lasting}.`, none: "" }[timing ?? "none"];
  return `\`op\`: ${names.join(", ")}.${note}`;
}

function section(kind: FaultDescription): string {
  const rows = Object.entries(kind.parameters).map(parameterRow);
  const table = ["| Parameter | Takes | Default | Meaning |", "|---|---|---|---|", ...rows].join("\n");
  return [`### \`${kind.kind}\``, `${kind.description} ${aiming(kind)}`, ...(rows.length > 0 ? [table] : [])].join(
    "\n\n",
  );
}

/** The part of docs/faults.md that derives from the catalogue. */
export function faultReference(): string {
  const families = [...new Set(FAULT_KINDS.map(({ family }) => family))];
  return families
    .flatMap((family) => [
      `## ${family.charAt(0).toUpperCase()}${family.slice(1)} faults`,
      ...FAULT_KINDS.filter((kind) => kind.family === family).map(section),
    ])
    .join("\n\n");
}

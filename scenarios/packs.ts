export interface Pack {
  readonly name: string;
  readonly description: string;
  readonly inDefaultRun: boolean;
}

/** The bundled packs. Each is a folder of scenarios under `scenarios/packs`. */
export const PACKS: readonly Pack[] = [
  { name: "core", description: "Link and broker faults across order flows and kinds of venue.", inDefaultRun: true },
  { name: "reads", description: "Lists that lag, fail, come back empty or are cut short.", inDefaultRun: true },
  { name: "events", description: "Trade events that repeat, go missing or come out of order.", inDefaultRun: true },
  { name: "lifecycle", description: "Closes, stops, modifies, cancel races and top-ups.", inDefaultRun: true },
  { name: "limits", description: "Rate limits, bans, margin, volumes and trading hours.", inDefaultRun: true },
  { name: "restarts", description: "Crashes of the bot and restarts of the terminal.", inDefaultRun: true },
  { name: "incidents", description: "Sequences modelled on public reports of orders gone wrong.", inDefaultRun: true },
  { name: "scripts", description: "For whole scripts that decide for themselves when to trade.", inDefaultRun: false },
  { name: "soak", description: "A trading week of reconnects, maintenance and session edges.", inDefaultRun: false },
];

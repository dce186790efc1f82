/** `fillproof/vitest`: scenarios as ordinary tests, and the simulated broker as msw handlers. */
import type { ScenarioInput } from "../../../scenarios/load.ts";

export type { CellReport } from "../../../reports/report.ts";
export type { FaultInput, ScenarioInput } from "../../../scenarios/load.ts";
export { type MockBroker, type MockBrokerOptions, mockBroker } from "./mock-broker.ts";
export { type BotTestOptions, runScenarios } from "./run-scenarios.ts";
export { testBot } from "./test-bot.ts";

/** Gives a scenario its type, for completion and for errors in the editor. It is checked in full when it is run. */
export function defineScenario(scenario: ScenarioInput): ScenarioInput {
  return scenario;
}

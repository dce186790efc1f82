/** The `fillproof` entry: the types that a bot, a scenario and a reader of reports are written against. */
export { ReportFileError, readReport } from "../../reports/files.ts";
export type { CellReport, CellVerdict, Distribution, Finding, Metrics, Report, Verdict } from "../../reports/report.ts";
export type { Note } from "../../simulator/history.ts";
export type { Claim, ClaimStatus, Signal, SignalAction } from "../../simulator/signal.ts";
export type { Bot, BotContext, BotFactory, BotModule, Capability } from "../run/bot.ts";

import { ORDINARY_NAMES, ordinaryName } from "../market/ordinary-symbols.ts";

/** Brokers add marks of their own to a symbol's name, as in EURUSDm or XAUUSD.r, and bots have those written in. */
const MARKS = /^[^A-Za-z0-9]?([A-Z0-9]+)(?:[^A-Z0-9].{0,7})?$/;

/** The symbols that a bot has used in one run, and its own names for them. */
export class MarketWatch {
  private readonly resolved = new Map<string, string | undefined>();
  private readonly used = new Map<string, string>();
  private readonly removed = new Set<string>();
  private last: { readonly asked?: string; readonly name?: string } = {};

  /** `listed` are the scenario's symbols, which win over an alias. */
  constructor(private readonly listed: object) {}

  /** The broker's name for what the bot asked for. From then on, lists show that symbol under the bot's name. */
  resolve(asked: string, options?: { trades: boolean }): string | undefined {
    const trades = options?.trades;
    if (asked === this.last.asked && !trades) return this.last.name;
    if (!this.resolved.has(asked))
      this.resolved.set(asked, this.find(asked) ?? this.find(MARKS.exec(asked)?.[1] ?? ""));
    const name = this.resolved.get(asked);
    // A bot may try several spellings before it settles on one, so only an order takes over from an earlier name.
    if (name !== undefined && (trades || !this.used.has(name))) this.used.set(name, asked);
    this.last = { asked, name };
    return name;
  }

  shown(name: string): string {
    return this.used.get(name) ?? name;
  }

  all(): string[] {
    return [...new Set([...Object.keys(this.listed), ...ORDINARY_NAMES])];
  }

  select(name: string, isSelected: boolean): void {
    if (isSelected) this.removed.delete(name);
    else this.removed.add(name);
  }

  /** Every symbol starts in Market Watch. */
  isSelected(name: string): boolean {
    return !this.removed.has(name);
  }

  private find(name: string): string | undefined {
    return Object.hasOwn(this.listed, name) ? name : ordinaryName(name);
  }
}

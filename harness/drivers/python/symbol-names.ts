/** Brokers add marks of their own to a symbol's name, as in EURUSDm or XAUUSD.r, and bots have those written in. */
const MARKS = /^[^A-Za-z0-9]?([A-Z0-9]+)(?:[^A-Z0-9].{0,7})?$/;

/** The names that a bot has used in one run for the scenario's symbols. */
export class SymbolNames {
  /** Those that stand for none of them. */
  readonly unknown = new Set<string>();
  private readonly used = new Map<string, string>();

  constructor(private readonly symbols: object) {}

  /** The scenario's name for what the bot asked for. From then on, lists show that symbol under the bot's name. */
  resolve(asked: string, trades: boolean): string | undefined {
    const name = [asked, MARKS.exec(asked)?.[1]].find((each) => each && Object.hasOwn(this.symbols, each));
    if (name === undefined && asked) this.unknown.add(asked);
    // A bot may try several spellings before it settles on one, so only an order takes over from an earlier name.
    if (name !== undefined && (trades || !this.used.has(name))) this.used.set(name, asked);
    return name;
  }

  shown(name: string): string {
    return this.used.get(name) ?? name;
  }
}

import { readError } from "../../../run/bot-answers.ts";
import type { BotProcess } from "../bot-process.ts";

const EVENTS = [
  ...["onConnected", "onHealthStatus", "onDisconnected", "onBrokerConnectionStatusChanged", "onStreamClosed"],
  ...["onSynchronizationStarted", "onAccountInformationUpdated", "onSubscriptionDowngraded", "onUnsubscribeRegion"],
  ...["onPositionsReplaced", "onPositionsSynchronized", "onPositionsUpdated", "onPositionUpdated", "onPositionRemoved"],
  ...["onPendingOrdersReplaced", "onPendingOrdersSynchronized", "onPendingOrdersUpdated"],
  ...["onPendingOrderUpdated", "onPendingOrderCompleted"],
  ...["onHistoryOrderAdded", "onHistoryOrdersSynchronized", "onDealAdded", "onDealsSynchronized"],
  ...["onSymbolSpecificationUpdated", "onSymbolSpecificationRemoved", "onSymbolSpecificationsUpdated"],
  ...["onSymbolPriceUpdated", "onSymbolPricesUpdated", "onCandlesUpdated", "onTicksUpdated", "onBooksUpdated"],
] as const;
type Event = (typeof EVENTS)[number];

/** Which of MetaApi's servers an event is from. Here there is one. */
const INSTANCE = "new-york:0:fillproof";

async function ignore(): Promise<void> {}

/** A function and no class, since compiled code may extend it by calling it. */
export function SynchronizationListener(): void {}
for (const event of EVENTS) SynchronizationListener.prototype[event] = ignore;

export class Listeners {
  readonly all = new Set<Partial<Record<Event, (...args: unknown[]) => unknown>>>();

  constructor(private readonly bot: BotProcess) {}

  wants(...events: Event[]): boolean {
    return [...this.all].some((listener) => events.some((event) => (listener[event] ?? ignore) !== ignore));
  }

  /** The SDK logs a listener's error, and goes on. */
  tell(event: Event, ...args: unknown[]): void {
    const { bot } = this;
    for (const listener of [...this.all]) {
      bot.resume({ bot }, async () => {
        try {
          await listener[event]?.(INSTANCE, ...args);
        } catch (error) {
          bot.print("stderr", `A listener's ${event} failed: ${readError(error).message}`);
        }
      });
    }
  }
}

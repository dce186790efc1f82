/** The words in which a config, a flag or a bot describes the bot. `--help` loads this, so it imports nothing. */

export const DRIVER_NAMES = ["direct", "fake-timers", "python", "mql5", "process"] as const;
export type DriverName = (typeof DRIVER_NAMES)[number];

export const CAPABILITIES = ["market", "pending", "stops", "close", "modify", "cancel", "replace"] as const;
export type Capability = (typeof CAPABILITIES)[number];

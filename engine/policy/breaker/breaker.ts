import type { Clock } from "../../ports/index.ts";
import { type BreakerSettings, resolveSettings } from "../../settings.ts";

export type BreakerState = "closed" | "open" | "half-open";

/** `neutral` is for what says nothing of the venue's health, such as a final refusal or a local guard. */
export type BreakerVerdict = "success" | "failure" | "neutral";

/** Leave for one piece of work. Hand it back to `record`. */
export interface Permit {
  readonly probe: boolean;
}

export interface BreakerStatus {
  readonly state: BreakerState;
  /** Consecutive failures. */
  readonly failures: number;
  readonly lastCode?: number;
  readonly cooldownLeftMs: number;
}

/** What to store for a breaker to survive a restart. */
export interface BreakerSnapshot extends BreakerStatus {
  readonly successes: number;
  readonly wallMs: number;
}

export interface BreakerOptions extends Partial<BreakerSettings> {
  readonly clock: Clock;
  readonly restore?: BreakerSnapshot;
  /** Called whenever the snapshot changes. */
  readonly onChange?: (snapshot: BreakerSnapshot, from: BreakerState) => void;
}

type Phase =
  | { readonly state: "closed" }
  | { readonly state: "open"; readonly untilMs: number }
  | { readonly state: "half-open"; successes: number; probe?: Permit };

const ORDINARY: Permit = { probe: false };

/** A circuit breaker. It sets no timers: it turns half-open when it is next asked after the cool-down. */
export class CircuitBreaker {
  private readonly clock: Clock;
  private readonly settings: BreakerSettings;
  private readonly onChange: BreakerOptions["onChange"];
  private phase: Phase = { state: "closed" };
  private failures = 0;
  private lastCode: number | undefined;

  constructor({ clock, restore, onChange, ...breaker }: BreakerOptions) {
    this.clock = clock;
    this.settings = resolveSettings({ breaker }).breaker;
    this.onChange = onChange;
    if (!restore) return;
    this.failures = restore.failures;
    this.lastCode = restore.lastCode;
    if (restore.state === "half-open") this.phase = { state: "half-open", successes: restore.successes };
    if (restore.state === "open") {
      const downMs = Math.max(0, clock.wallMs() - restore.wallMs);
      this.phase = { state: "open", untilMs: clock.monotonicMs() + restore.cooldownLeftMs - downMs };
    }
  }

  /** A permit, or undefined while the breaker is open or its one probe is out. */
  admit(): Permit | undefined {
    if (this.phase.state === "open" && this.cooldownLeftMs() === 0) this.enter({ state: "half-open", successes: 0 });
    const { phase } = this;
    if (phase.state === "closed") return ORDINARY;
    if (phase.state === "open" || phase.probe) return undefined;
    phase.probe = { probe: true };
    return phase.probe;
  }

  /** Once the breaker has opened only its probes count: a straggler's success must not close it. */
  record(permit: Permit | undefined, verdict: BreakerVerdict, code?: number): void {
    const { phase } = this;
    if (phase.state === "open") return;
    if (phase.state === "half-open") {
      if (!permit || permit !== phase.probe) return;
      phase.probe = undefined;
    }
    if (verdict === "failure") {
      this.failures++;
      this.lastCode = code;
      const opens = phase.state === "half-open" || this.failures >= this.settings.failures;
      this.enter(opens ? { state: "open", untilMs: this.clock.monotonicMs() + this.settings.cooldownMs } : phase);
    } else if (verdict === "success") {
      if (phase.state === "half-open" && ++phase.successes < this.settings.successes) this.enter(phase);
      else if (this.failures > 0) this.reset();
    }
  }

  /** Closes the breaker by hand. */
  reset(): void {
    this.failures = 0;
    this.enter({ state: "closed" });
  }

  get state(): BreakerState {
    return this.phase.state === "open" && this.cooldownLeftMs() === 0 ? "half-open" : this.phase.state;
  }

  status(): BreakerStatus {
    const { state, failures, lastCode } = this;
    return { state, failures, lastCode, cooldownLeftMs: this.cooldownLeftMs() };
  }

  snapshot(): BreakerSnapshot {
    const { phase } = this;
    const successes = phase.state === "half-open" ? phase.successes : 0;
    return { ...this.status(), state: phase.state, successes, wallMs: this.clock.wallMs() };
  }

  private cooldownLeftMs(): number {
    return this.phase.state === "open" ? Math.max(0, this.phase.untilMs - this.clock.monotonicMs()) : 0;
  }

  private enter(phase: Phase): void {
    const from = this.phase.state;
    this.phase = phase;
    this.onChange?.(this.snapshot(), from);
  }
}

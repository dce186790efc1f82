/** Posts signals to a service as TradingView does, and says what its answers mean. */
import type { Clock } from "../../../engine/ports/index.ts";
import type { Webhook } from "../../../scenarios/webhook.ts";
import type { Simulation } from "../../../simulator/contract.ts";
import type { History } from "../../../simulator/history.ts";
import type { Signal } from "../../../simulator/signal.ts";
import { HttpTrouble, readError } from "../../run/bot-answers.ts";
import type { Incarnation } from "../../run/incarnation.ts";
import type { RunningBot } from "../../run/session.ts";
import { holdsAlarm } from "./alarms.ts";
import { type HttpAnswer, readAnswer, requestBytes } from "./http-exchange.ts";
import { type Message, messageFor, valuesOf } from "./message.ts";

const SHOWN_CHARACTERS = 300;
/** The proxy that stands before a deployed service answers for it. */
const NO_ANSWER = { status: 502, text: "The service closed the connection with no answer." };

/** The sender's end of one connection. */
export interface Caller {
  /** The signal that the request stands for. */
  readonly signal: string;
  readonly request: Buffer;
  hear(bytes: Buffer): void;
  /** The service has closed the connection. */
  end(): void;
}

/** A port on which one life of a service listens. */
export interface Door {
  readonly port: number;
  /** Gives a way to hang up, if the driver can do that and still hear what the service would have answered. */
  connect(caller: Caller): (() => void) | undefined;
}

/** What the sender knows of one signal, over all the lives of the service. */
interface Posting {
  /** Made once, so that a repeat has the time and price of the first. */
  readonly message: Message;
  /** Of each life, the requests that it has not yet answered. */
  readonly awaited: Set<{ readonly incarnation: Incarnation }>;
  readonly acknowledgedBy: Set<Incarnation>;
  resends: number;
}

/** An error page says its one fact among much markup. */
function brief(text: string): string {
  const words = /^\s*</.test(text) ? text.replace(/<(head|style|script)\b.*?<\/\1>|<[^>]*>/gis, " ") : text;
  return words.replace(/\s+/g, " ").trim().slice(0, SHOWN_CHARACTERS);
}

function hasSentFor({ id }: Signal, { copy }: Incarnation, events: History): boolean {
  return events.some((event) => event.type === "request" && (event.origin ?? id) === id && (event.copy ?? 1) === copy);
}

export class Sender {
  private readonly postings = new Map<string, Posting>();

  constructor(
    private readonly webhook: Webhook,
    private readonly clock: Clock,
  ) {}

  callsOn(port: number): boolean {
    return port === (this.webhook.port ?? port);
  }

  /** The service as a bot. Its call lasts for as long as the sender is busy with the signal. */
  botBehind(door: Door, incarnation: Incarnation, simulation: Simulation): RunningBot {
    return { onSignal: (signal) => this.deliver(signal, door, incarnation, simulation) };
  }

  private postingOf(signal: Signal, simulation: Simulation): Posting {
    const posting = this.postings.get(signal.id) ?? {
      message: messageFor(this.webhook, signal, valuesOf(signal, this.postings.size + 1, simulation)),
      awaited: new Set(),
      acknowledgedBy: new Set(),
      resends: 0,
    };
    this.postings.set(signal.id, posting);
    return posting;
  }

  /** With callbacks, since a driver in lockstep moves the clock on without letting promises run. */
  private deliver(signal: Signal, door: Door, incarnation: Incarnation, simulation: Simulation): Promise<void> {
    const { webhook, clock } = this;
    const posting = this.postingOf(signal, simulation);
    const { acknowledgedBy } = posting;
    const awaited = { incarnation };
    const isRepeat =
      acknowledgedBy.has(incarnation) || [...posting.awaited].some((one) => one.incarnation === incarnation);
    const postedSeq = simulation.history.length;
    const hasTraded = (): boolean => !isRepeat && hasSentFor(signal, incarnation, simulation.history.slice(postedSeq));
    return new Promise((resolve, reject) => {
      const post = (): void => {
        posting.awaited.add(awaited);
        this.post(signal, posting.message, door, incarnation, onAnswer);
      };
      const onAnswer = ({ status, text }: HttpAnswer, isLate: boolean): void => {
        posting.awaited.delete(awaited);
        const said = [status, brief(text)].filter(Boolean).join(" ");
        const isAnsweredElsewhere =
          acknowledgedBy.size > 0 || [...posting.awaited].some((one) => one.incarnation.alive);
        const trouble = new HttpTrouble(status, `HTTP ${said}`);
        const isAcknowledgement = status < 300 && !holdsAlarm(text, webhook.alarm);
        // To turn a repeat away, as with a 409, says nothing against the request that traded. Nor does a 200 for the
        // repeat take back what that one says.
        if (isAcknowledgement || (isAnsweredElsewhere && !hasTraded())) {
          if (isAcknowledgement) acknowledgedBy.add(incarnation);
          incarnation.note({ message: `It answered ${signal.id} with ${said}`, signal: signal.id });
          resolve();
        } else if (status < 500 || isLate || posting.resends >= webhook.resends) reject(trouble);
        else {
          posting.resends++;
          incarnation.record({ type: "exception", signal: signal.id, ...readError(trouble) });
          incarnation.waits.begin(webhook.resendAfterMs);
          clock.after(webhook.resendAfterMs, () => {
            incarnation.record({ type: "signal", signal, delivery: "duplicate" });
            if (incarnation.alive) post();
          });
        }
      };
      post();
    });
  }

  /** An answer that comes after the sender has hung up brings no resend, but is still the service's word. */
  private post(
    signal: Signal,
    message: Message,
    door: Door,
    incarnation: Incarnation,
    onAnswer: (answer: HttpAnswer, isLate: boolean) => void,
  ): void {
    const { timeoutMs } = this.webhook;
    let heard = Buffer.alloc(0);
    let state: "waiting" | "hung up" | "over" = "waiting";
    const end = (): void => {
      const before = state;
      state = "over";
      timer.cancel();
      if (incarnation.alive && before !== "over") onAnswer(readAnswer(heard) ?? NO_ANSWER, before === "hung up");
    };
    const timer = this.clock.after(timeoutMs, () => {
      if (readAnswer(heard)) return end();
      state = "hung up";
      incarnation.note({
        message: `The sender of ${signal.id} hung up after ${timeoutMs / 1000} s`,
        signal: signal.id,
      });
      if (incarnation.alive) hangUp?.();
    });
    const hear = (bytes: Buffer): void => {
      heard = Buffer.concat([heard, bytes]);
      if (readAnswer(heard)?.isWhole) end();
    };
    const hangUp = door.connect({ signal: signal.id, request: requestBytes(message, door.port), hear, end });
  }
}

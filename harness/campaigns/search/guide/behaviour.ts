/**
 * What a run shows of a bot, in terms that hold for any language: the troubles that each signal met and in which order,
 * what the bot did next, and what other signals had met by then. Each such short sequence is one behaviour.
 */
import type { Moment } from "../../../../scenarios/generate/mutate/trail.ts";
import { KIND_BY_NAME } from "../../../../simulator/faults/catalogue.ts";
import type { EventOf } from "../../../../simulator/history.ts";
import { hashText } from "../../../../simulator/random.ts";
import type { Attempt, Intent, Ledger } from "../../../judge/ledger/ledger.ts";
import type { Mark } from "../../../run/driver.ts";

/**
 * - `one` to `three`, and `none`: so many troubles of any sort.
 * - `after-fate`, `after-fates`: what the bot did after one or two of its requests' fates or crashes, whatever else
 *   went on. These are few, and most mistakes lie a step or two beyond one.
 * - `code`: a mark in the bot's code.
 */
export type Sort = (typeof BY_TROUBLES)[number] | "after-fate" | "after-fates" | "code";
const BY_TROUBLES = ["none", "one", "two", "three"] as const;

/** `id` is the same in every run, process and search. */
export type OnBehaviour = (id: number, sort: Sort, moment: Moment) => void;

/** Longer than any latency, and shorter than any timeout. */
const SLOW_MS = 900;
const USUAL_TIMEOUT_MS = 5000;
const TOO_MANY_REQUESTS = 10024;
/** A trouble with no request of its own befalls the newest signals that are still open. */
const MOST_OPEN = 4;
const LISTS: ReadonlySet<string> = new Set(["positions", "orders", "history-orders", "deals"]);
const OF_READS: Readonly<Record<string, string>> = {
  "stale-read": "hidden",
  "empty-read": "hidden",
  "short-page": "paged",
};

function sortOf(troubles: number): Sort {
  return BY_TROUBLES[troubles] ?? "three";
}

const words = new Map<string, number>();

/** Only for words of ours, which are few. */
function word(text: string): number {
  let id = words.get(text);
  if (id === undefined) {
    id = hashText(text) | 0;
    words.set(text, id);
  }
  return id;
}

/** Small enough for V8 to keep as a whole number. */
function join(one: number, other: number): number {
  const mixed = Math.imul(one ^ (one >>> 15), 0x85ebca6b) + other;
  return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 2;
}

/** What became of a request, in the bot's eyes and in truth; undefined if all went well. */
function fateOf({ event, reply, execution, filled, units, role }: Attempt): string | undefined {
  if (execution && execution.at - event.at > SLOW_MS) return "late";
  if (!reply || reply.outcome === "unknown" || reply.at - event.at >= USUAL_TIMEOUT_MS) {
    return execution ? "unheard" : "lost";
  }
  const { answer } = reply;
  if (reply.outcome === "no") {
    const isLimited = answer.ok ? answer.value.retcode === TOO_MANY_REQUESTS : "retryAfterMs" in answer.failure;
    return isLimited ? "limited" : "no";
  }
  const isAtMarket = role === "exit" || (event.body.action === "open" && event.body.type === "market");
  if (isAtMarket && reply.outcome === "accepted") return "placed";
  if (filled > 0 && filled < units && Number.isFinite(units)) return "partial";
  return reply.at - event.at > SLOW_MS ? "slow" : undefined;
}

function codeOf({ reply }: Attempt): number {
  if (!reply) return 0;
  const { answer } = reply;
  if (answer.ok) return answer.value.retcode;
  return answer.failure.kind === "http" ? answer.failure.status : word(answer.failure.kind);
}

/** One signal's run so far. */
class Story {
  /** Its action and type, and whether it has stops or is for another volume than its target. */
  readonly kind: number;
  /** Its last three troubles, newest first; 0 for none. */
  first = 0;
  second = 0;
  third = 0;
  /** The newest, with the code or list that it came with. */
  detail = 0;
  /** Its last two troubles that were a request's fate or a crash, and whether the bot has read a list since. */
  fate = 0;
  fateBefore = 0;
  hasLooked = false;
  isOpen = true;
  /** The lists that the bot has read since the newest. */
  read: string[] = [];

  constructor(readonly intent: Intent) {
    const { action, type, sl, tp } = intent.signal;
    const isEntry = action === "buy" || action === "sell";
    const isSpecial = isEntry ? (sl ?? tp) !== undefined : intent.units !== intent.target?.units;
    this.kind = join(join(word(isEntry ? "entry" : action), Number(type === "market")), Number(isSpecial));
  }

  meet(fate: number): void {
    this.fateBefore = this.fate;
    this.fate = fate;
    this.hasLooked = false;
  }
}

class Watcher {
  private readonly stories = new Map<Intent, Story>();
  private readonly recent: Story[] = [];
  /** The stories with any trouble, the most lately troubled last. */
  private readonly troubled: Story[] = [];
  private readonly venue: number;
  private requests = 0;
  private newestRequest = 0;
  private atMs = 0;
  private lastMark = 0;

  constructor(
    private readonly ledger: Ledger,
    private readonly onBehaviour: OnBehaviour,
  ) {
    const { account, idempotency, settleWithinMs } = ledger.venue;
    this.venue = join(join(word(account), word(idempotency)), Number(settleWithinMs === undefined));
  }

  watch(marks: readonly Mark[]): void {
    const { ledger } = this;
    let nextMark = 0;
    for (const event of ledger.history) {
      for (; (marks[nextMark]?.at ?? Infinity) < event.at; nextMark++) this.onMark(marks[nextMark] as Mark);
      this.atMs = event.at;
      switch (event.type) {
        case "signal":
          this.onSignal(event);
          break;
        case "request":
          this.onRequest(ledger.byRequest.get(event.request));
          break;
        case "execution":
          this.onExecution(event.request);
          break;
        case "read":
          if (LISTS.has(event.view)) this.onRead(event.view);
          break;
        case "read-reply":
          if (event.page?.hidden) this.befallOpen(word("hidden"), 0);
          break;
        case "fault":
          this.onFault(event);
          break;
        case "outside":
          this.befallOpen(word("outside"), word(event.trade.action));
          break;
        case "claim":
          this.onEnd(event.signal, event.claim.status);
          break;
        case "return":
        case "exception":
          this.onEnd(event.signal, event.type);
          break;
      }
    }
    for (const mark of marks.slice(nextMark)) this.onMark(mark);
  }

  private storyOf(intent: Intent): Story {
    let story = this.stories.get(intent);
    if (!story) {
      story = new Story(intent);
      this.stories.set(intent, story);
      // A script never says that it is done with a request, so its newest stands for all.
      if (this.ledger.scripted) this.recent.length = 0;
      if (this.recent.push(story) > MOST_OPEN) this.recent.shift();
    }
    return story;
  }

  private onSignal({ signal, delivery }: EventOf<"signal">): void {
    const intent = this.ledger.bySignal.get(signal.id);
    if (!intent) return;
    const story = this.storyOf(intent);
    if (delivery === "duplicate") this.befall(story, word("repeated"), 0);
    else if (delivery === "first") this.see(story, word("arrives"), false);
  }

  private onRequest(attempt: Attempt | undefined): void {
    if (!attempt) return;
    const story = this.storyOf(attempt.intent);
    const role = word(attempt.role);
    this.see(story, role, false);
    this.seeAfterFate(story, join(role, Number(story.hasLooked)));
    this.requests++;
    const fate = fateOf(attempt);
    if (!fate) return;
    this.befall(story, join(role, word(fate)), codeOf(attempt));
    story.meet(story.first);
  }

  private onExecution(request: number): void {
    const attempt = this.ledger.byRequest.get(request);
    if (!attempt) return;
    if (request < this.newestRequest && this.atMs - attempt.event.at > SLOW_MS) {
      this.befall(this.storyOf(attempt.intent), word("overtaken"), 0);
    }
    this.newestRequest = Math.max(this.newestRequest, request);
  }

  private onRead(view: string): void {
    for (const story of this.recent) {
      if (story.isOpen && !story.hasLooked) this.seeAfterFate(story, word("look"));
      story.hasLooked = true;
      if (!story.isOpen || story.read.includes(view)) continue;
      // Only the first look after a trouble is a decision. The others follow from it.
      if (story.read.push(view) === 1) this.see(story, word(view), false);
    }
  }

  private onFault({ kind, request }: EventOf<"fault">): void {
    const attempt = request === undefined ? undefined : this.ledger.byRequest.get(request);
    const family = KIND_BY_NAME.get(kind)?.family;
    const isOfAnswer = family === "link" || family === "broker";
    if (kind === "duplicate-signal" || (attempt && isOfAnswer)) return;
    const trouble =
      family === "events" ? "events" : isOfAnswer || family === "reads" ? (OF_READS[kind] ?? "unread") : kind;
    if (attempt && family !== "process") this.befall(this.storyOf(attempt.intent), word(trouble), word(kind));
    else this.befallOpen(word(trouble), word(kind));
  }

  private onEnd(signal: string | undefined, how: string): void {
    const intent = signal === undefined ? undefined : this.ledger.bySignal.get(signal);
    if (!intent) return;
    const story = this.storyOf(intent);
    if (how !== "return") this.see(story, word(how), false);
    if (how !== "return" || intent.claims.length === 0) story.isOpen = how === "unknown" || how === "working";
  }

  private onMark({ at, id }: Mark): void {
    const story = this.troubled.at(-1);
    const moment = { atMs: at, requests: this.requests, signal: this.signalOf(story ?? this.recent.at(-1)) };
    const mark = join(word("code"), typeof id === "string" ? word(id) : id);
    this.onBehaviour(mark, "code", moment);
    if (story) this.onBehaviour(join(mark, story.first), "code", moment);
    if (typeof id === "string") this.onBehaviour(join(this.lastMark, mark), "code", moment);
    this.lastMark = mark;
  }

  private befallOpen(trouble: number, detail: number): void {
    const open = this.recent.filter(({ isOpen }) => isOpen);
    for (const story of open.length > 0 ? open : this.recent.slice(-1)) {
      // A poll meets the same trouble again and again.
      const isOld = trouble === story.first || trouble === story.second;
      const isCrash = trouble === word("crash");
      if (!isOld || isCrash) this.befall(story, trouble, detail);
      if (isCrash) story.meet(trouble);
    }
  }

  private befall(story: Story, trouble: number, detail: number): void {
    this.see(story, trouble, true);
    story.third = story.second;
    story.second = story.first;
    story.first = trouble;
    story.detail = join(trouble, detail);
    story.read = [];
    if (this.troubled.at(-1) !== story) this.troubled.push(story);
  }

  private signalOf(story: Story | undefined): string | undefined {
    return story && !story.intent.implied ? story.intent.signal.id : undefined;
  }

  private seeAfterFate(story: Story, step: number): void {
    const moment = { atMs: this.atMs, requests: this.requests, signal: this.signalOf(story), beside: undefined };
    const id = join(join(join(word("fate"), story.kind), step), story.fate);
    this.onBehaviour(id, "after-fate", moment);
    if (story.fateBefore) this.onBehaviour(join(id, story.fateBefore), "after-fates", moment);
  }

  /** `step` is a trouble, or something that the bot did. */
  private see(story: Story, step: number, isTrouble: boolean): void {
    const { onBehaviour } = this;
    const { first, second, third, intent } = story;
    const moment = { atMs: this.atMs, requests: this.requests, signal: this.signalOf(story), beside: undefined };
    const own = Number(isTrouble);
    const alone = join(story.kind, step);
    onBehaviour(alone, sortOf(own), moment);
    onBehaviour(join(alone, this.venue), sortOf(own), moment);
    if (first) {
      const pair = join(alone, first);
      onBehaviour(pair, sortOf(own + 1), moment);
      if (!isTrouble) onBehaviour(join(pair, this.venue), "one", moment);
      if (!isTrouble) onBehaviour(join(alone, story.detail), "one", moment);
      if (second) onBehaviour(join(pair, second), sortOf(own + 2), moment);
      if (third && !isTrouble) onBehaviour(join(join(pair, second), third), "three", moment);
    }
    const other = this.troubled.findLast(
      (each) => each !== story && each.intent.signal.symbol === intent.signal.symbol,
    );
    if (!other) return;
    const beside = join(join(alone, Number(other.intent.chain === intent.chain)), other.first);
    const shared = { atMs: this.atMs, requests: this.requests, signal: moment.signal, beside: this.signalOf(other) };
    onBehaviour(beside, sortOf(own + 1), shared);
    if (first) onBehaviour(join(beside, first), sortOf(own + 2), shared);
    else if (other.second) onBehaviour(join(join(beside, 1), other.second), sortOf(own + 2), shared);
  }
}

/** Calls back for each behaviour of a run, as often as it shows. */
export function watchBehaviour(ledger: Ledger, marks: readonly Mark[], onBehaviour: OnBehaviour): void {
  new Watcher(ledger, onBehaviour).watch(marks);
}

import { CAPABILITIES, DRIVER_NAMES } from "../bot-terms.ts";
import { quote } from "../files/near-miss.ts";
import { duration } from "./duration.ts";
import { thresholds } from "./expectations.ts";
import { described } from "./field.ts";
import { prices, symbol } from "./market.ts";
import { flag, fraction, keyword, label, number, Refusal, scalar, text } from "./scalars.ts";
import { PIECE, seed } from "./scenario.ts";
import { dictionary, list, map, oneOrMore, present, refined } from "./shapes.ts";
import { profile } from "./venue.ts";
import { webhook } from "./webhook.ts";

const url = scalar<string, string>({ type: "string" }, (value) =>
  /^https?:\/\//i.test(String(value)) && URL.canParse(String(value))
    ? String(value)
    : new Refusal(`${quote(value)} is not a URL. Write one like https://broker.example.`),
);

const acceptance = refined(
  map(
    {
      name: described("A scenario, or one cell of it.", label(1000)),
      reason: described("Why it may fail for now.", text()),
    },
    ["name", "reason"],
  ),
  ({ name, reason }) => (name === undefined || reason === undefined ? undefined : { name, reason }),
);

const word = scalar<string, unknown>({ type: ["string", "number", "boolean"] }, String);
const capability = keyword("capability", CAPABILITIES);

export const config = map({
  bot: described(
    "engine, engine-http, reference, flawed/NAME, or the path of a .ts, .js, .mjs, .py or .mq5 file.",
    text(),
  ),
  driver: described("How the bot is run.", keyword("driver", DRIVER_NAMES)),
  exec: described("A command that starts a bot in any language.", text()),
  python: described("The Python interpreter or virtual environment.", text()),
  symbol: described("The symbol of an Expert Advisor's chart.", text()),
  timeframe: described("The timeframe of its chart, such as M5 or H1.", text()),
  set: described("A .set file of its inputs.", text()),
  inputs: described("Its inputs by name. They win over the .set file's.", dictionary(word)),
  include: described("More folders of MQL5 headers.", oneOrMore(text())),
  webhook: described("Each signal is sent as an HTTP request to the port that the bot listens on.", webhook),
  reset: described("A command that empties the bot's test database before each run.", text()),
  baseUrl: described("Where the bot expects its broker.", url),
  env: described("Environment variables for the bot.", dictionary(word)),
  answers: described(
    "What to type at a Python bot's prompts, in order.",
    refined(list(word), (answers) => answers.map((answer) => answer ?? "")),
  ),
  allowPorts: described(
    "Loopback ports that the bot may reach.",
    oneOrMore(number({ whole: true, min: 1, max: 65_535 })),
  ),
  unfenced: described("Do without Linux namespaces. An exec bot can then reach your files and the network.", flag()),
  handlers: described("A module whose default export is your own msw handlers.", text()),
  supports: described("What signals the bot can take, if it cannot say so itself.", oneOrMore(capability)),
  watchdog: described("How long, in real time, the bot may hold its thread.", duration({ min: 1 })),
  idle: described(
    "With exec, how long a bot that is done stays idle before the run skips to its end.",
    duration({ min: 1 }),
  ),
  packs: described("Packs, scenario files, folders or globs to run.", oneOrMore(text())),
  seed: described("The run's seed.", seed),
  filter: described("Run only the cells whose names match.", text()),
  workers: described("How many cells run at once.", number({ whole: true, min: 1, max: 256 })),
  out: described("The folder for reports.", text()),
  strict: described("Fail on an unsafe resend, even if it did no harm.", flag()),
  dishonest: described("Also run the cells whose venue lies.", flag()),
  venue: described("Your kind of broker. It narrows the bundled packs.", profile),
  symbols: described("Symbols of your own, and changes to ordinary ones, for every scenario.", dictionary(symbol)),
  market: described("Their prices, spreads and liquidity.", dictionary(prices)),
  maxExposure: PIECE.maxExposure,
  thresholds: described("Limits on the whole run's metrics. A bare one is a maximum.", thresholds),
  baseline: described("An earlier report.json to compare with.", text()),
  tolerance: described("How much worse than the baseline a metric may get: 0.1, or 10%.", fraction({ min: 0 })),
  accept: described("Known failures, which are shown but do not fail the run.", refined(list(acceptance), present)),
});

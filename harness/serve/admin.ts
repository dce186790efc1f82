/** The routes by which a test steers an account and reads its outcome. */
import { type Document, readDocument } from "../../scenarios/files/mistake.ts";
import { readYaml } from "../../scenarios/files/yaml-file.ts";
import { InputError } from "../../scenarios/input-error.ts";
import { parseFault } from "../../scenarios/load.ts";
import { readScenario } from "../../scenarios/read-scenario.ts";
import type { Fault } from "../../simulator/faults/fault.ts";
import { errorResponse, jsonResponse } from "../../simulator/gateway/responses.ts";
import { VOCABULARY } from "../judge/vocabulary.ts";
import { readClaim } from "../run/bot-answers.ts";
import type { ServedAccount } from "./account.ts";
import type { Accounts } from "./accounts.ts";
import { reportOn, UNREACHABLE_FAULTS } from "./report.ts";
import { oneCell } from "./scenario-choice.ts";

export const ADMIN_PATH = "/admin/accounts/";

interface Call {
  readonly accounts: Accounts;
  readonly id: string;
  readonly account: ServedAccount;
  readonly search: URLSearchParams;
  readonly text: string;
}

/** Read as a scenario file is, so that the same text means the same in both places. */
function documentsOf({ text }: Call): Document[] {
  const documents = readYaml(Buffer.from(text), "body");
  if (documents.length === 0) throw new InputError("The body is empty. Send JSON or YAML.");
  return documents;
}

function bodyOf(call: Call): unknown {
  const [document, other] = documentsOf(call) as [Document, Document?];
  if (other) throw new InputError("The body holds several documents. Send one in each request.");
  return readDocument(document, () => document.value);
}

function checkKnown(what: string, name: string | undefined, known: readonly (string | undefined)[]): void {
  if (name === undefined || known.includes(name)) return;
  throw new InputError(`This account has no ${what} "${name}", so the fault could never fire.`);
}

function checkFault({ kind, aim, parameters }: Fault, { cell }: ServedAccount): void {
  if (UNREACHABLE_FAULTS.includes(kind)) {
    throw new InputError(`The server cannot ${kind} a client that it did not start. Use fillproof run --exec.`);
  }
  if (kind === "clock-skew" && parameters.clock === "bot") {
    throw new InputError("The server cannot set its client's clock. Use clock: broker.");
  }
  checkKnown("symbol", aim.symbol, Object.keys(cell.world.symbols));
  checkKnown(
    "signal",
    aim.signal,
    cell.signals.map(({ id }) => id),
  );
  checkKnown(
    "fault with the id",
    aim.after,
    cell.world.faults.map(({ id }) => id),
  );
}

const ROUTES: Readonly<Record<string, (call: Call) => unknown>> = {
  "POST /scenario"(call) {
    const cells = documentsOf(call).flatMap((document) => readScenario(document, { vocabulary: VOCABULARY }));
    const cell = oneCell(cells, call.search.get("filter") ?? undefined, "the query parameter filter, such as");
    call.accounts.load(call.id, cell);
    return { scenario: cell.name };
  },
  "POST /faults"(call) {
    const fault = parseFault(bodyOf(call));
    checkFault(fault, call.account);
    call.account.addFault(fault);
    return fault;
  },
  "POST /reset"({ accounts, id, account }) {
    accounts.reset(id);
    return { scenario: account.scenario.name };
  },
  "POST /claims"(call) {
    const body = bodyOf(call);
    const claim = readClaim(body);
    if (typeof claim === "string") throw new InputError(claim);
    const signal = call.account.signals.find(({ id }) => id === (body as { signal?: unknown }).signal);
    if (!signal) throw new InputError('A claim needs "signal": the id of a signal that is due.');
    call.account.claim(signal.id, claim);
    return claim;
  },
  "GET /signals": ({ account }) => account.signals,
  "GET /history": ({ account }) => account.history(),
  "GET /report": ({ account, accounts }) => reportOn(account, accounts.seed),
};

/** `id` is an account that exists, and `path` what follows it. */
export async function serveAdmin(accounts: Accounts, id: string, path: string, request: Request): Promise<Response> {
  const name = `${request.method} ${path || "/"}`;
  const route = ROUTES[name];
  if (!route) return errorResponse(404, `There is no admin route ${name}. Use ${Object.keys(ROUTES).join(", ")}.`);
  const text = await request.text();
  const account = accounts.get(id) as ServedAccount;
  try {
    return jsonResponse(await route({ accounts, id, account, search: new URL(request.url).searchParams, text }));
  } catch (error) {
    if (error instanceof InputError) return errorResponse(400, error.message);
    throw error;
  }
}

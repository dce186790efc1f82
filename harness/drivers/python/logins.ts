import type { Connection, Simulation } from "../../../simulator/contract.ts";
import type { Terminal } from "../../../simulator/terminal/contract.ts";

/** One installed terminal, which stays on the account that it last logged in to. */
interface Installation {
  readonly name: string;
  login?: number;
}

/** Which account the package's calls reach: a bot changes it by a login, or by the path of another terminal. */
export class Logins {
  terminal: Terminal;
  private current: Installation = { name: "terminal 1" };
  private readonly byPath = new Map<string, Installation>();
  private readonly terminals = new Map<Connection, Terminal>();

  constructor(
    private readonly simulation: Simulation,
    private readonly first: Connection,
  ) {
    this.terminal = this.terminalOn(first);
  }

  get login(): number | undefined {
    return this.current.login;
  }

  switchTo(path: string | undefined, login: number | undefined): void {
    if (path) this.current = this.installedAt(path.toLowerCase().replaceAll("\\", "/"));
    this.current.login = login || this.current.login;
    const id = this.current.login ?? (this.byPath.size > 1 ? this.current.name : undefined);
    this.terminal = this.terminalOn(id === undefined ? this.first : this.first.account(String(id)));
  }

  private installedAt(path: string): Installation {
    const { byPath, current, first } = this;
    const known = byPath.get(path);
    if (known) return known;
    // The first terminal keeps the first account, which the next login would otherwise be taken to mean.
    if (byPath.size === 1 && current.login === undefined) first.account(current.name);
    const installed = byPath.size === 0 ? current : { name: `terminal ${byPath.size + 1}` };
    byPath.set(path, installed);
    return installed;
  }

  private terminalOn(connection: Connection): Terminal {
    const terminal = this.terminals.get(connection) ?? this.simulation.terminal(connection);
    this.terminals.set(connection, terminal);
    return terminal;
  }
}

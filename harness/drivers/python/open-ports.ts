import type { Caller, Door } from "../service/sender.ts";
import type { ServerOp, TurnEvent } from "./protocol.ts";

/** The ports on which one life of a Python bot listens, and the requests that are under way there. */
export class OpenPorts {
  private readonly callers = new Map<number, Caller>();
  private count = 0;

  constructor(private readonly send: (event: TurnEvent) => void) {}

  doorTo(port: number): Door {
    return { port, connect: (caller) => this.connect(port, caller) };
  }

  take(op: Exclude<ServerOp, { op: "listening" }>): void {
    const caller = this.callers.get(op.id);
    if (op.op === "written") caller?.hear(Buffer.from(op.bytes, "base64"));
    else if (this.callers.delete(op.id)) caller?.end();
  }

  /** It gives no way to hang up: uvicorn would then keep its answer to itself. */
  private connect(port: number, caller: Caller): undefined {
    const id = ++this.count;
    this.callers.set(id, caller);
    this.send({ type: "http", id, port, signal: caller.signal, bytes: caller.request.toString("base64") });
  }
}

/** The real port on which a service's process listens: inside its namespaces, or unfenced on this machine. */
import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../../scenarios/input-error.ts";
import type { Door } from "../service/sender.ts";
import type { Enclosure } from "./enclosure.ts";

const LOOK_MS = 50;

/** Unfenced, whatever has that port already may be the service that trades live, and must not be sent a signal. */
export async function freePort(wanted: number | undefined): Promise<number> {
  const server = createServer().listen(wanted ?? 0, "127.0.0.1");
  await once(server, "listening").catch(() => {
    throw new InputError(
      `Something listens on the webhook's port ${wanted} already, and may be your live service. Stop it, or give the test another port.`,
    );
  });
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

function dialHere(port: number): Promise<Socket | undefined> {
  return new Promise((resolve) => {
    const socket: Socket = connect(port, "127.0.0.1", () => resolve(socket)).on("error", () => resolve(undefined));
  });
}

export interface DoorOptions {
  readonly enclosure: Enclosure | undefined;
  /** Inside an enclosure it may be left out, for any port. */
  readonly port: number | undefined;
  readonly isAlive: () => boolean;
  /** Called before anything that the process does is acted on. */
  readonly onActivity: () => void;
}

async function listeningPort({ enclosure, port }: DoorOptions): Promise<number | undefined> {
  if (enclosure) return enclosure.ports().find((open) => open === (port ?? open));
  const socket = await dialHere(port as number);
  socket?.destroy();
  return socket && port;
}

/** Never resolves if the life ends first. */
export async function doorOnceOpen(options: DoorOptions): Promise<Door> {
  const { enclosure, isAlive, onActivity } = options;
  let found: number | undefined;
  while (found === undefined) {
    await sleep(LOOK_MS);
    if (!isAlive()) return new Promise(() => {});
    found = await listeningPort(options);
  }
  const port = found;
  onActivity();
  return {
    port,
    connect(caller) {
      const end = (): void => {
        onActivity();
        caller.end();
      };
      void (enclosure ? enclosure.dial(port) : dialHere(port)).then((socket) => {
        if (!socket) return end();
        socket.on("data", (bytes) => {
          onActivity();
          caller.hear(bytes);
        });
        socket
          .on("error", () => {})
          .on("close", end)
          .write(caller.request);
      });
      return undefined;
    },
  };
}

import { Server as HttpServer } from "node:http";
import { Server as HttpsServer } from "node:https";
import type { Server } from "node:net";

export interface OpenPort {
  readonly port: number;
  readonly server: HttpServer;
}

/** The HTTP servers of one life of a bot. None has a real port. */
export class Ports {
  readonly open: OpenPort[] = [];
  private onOpen: (() => void) | undefined;

  add(server: Server, port: number): void {
    if (!(server instanceof HttpServer || server instanceof HttpsServer)) return;
    this.open.push({ port, server });
    this.onOpen?.();
  }

  /** Resolves once the bot listens on that port, or on any. */
  opened(wanted: number | undefined): Promise<OpenPort> {
    return new Promise((resolve) => {
      this.onOpen = () => {
        const open = this.open.find(({ port }) => port === (wanted ?? port));
        if (open) resolve(open);
      };
      this.onOpen();
    });
  }
}

/**
 * The namespaces of one run, which all its lives enter. Their network holds only the gateway. The project, home and
 * temporary folders are overlaid with copies that end with the run, and every other disk is read-only.
 */
import { type ChildProcess, spawn } from "node:child_process";
import { existsSync, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import type { AddressInfo, Server, Socket } from "node:net";
import { homedir, tmpdir } from "node:os";
import { join, relative } from "node:path";
import { text } from "node:stream/consumers";
import { InputError } from "../../../scenarios/input-error.ts";
import { asOurselves, type Command, inNamespaces, quoted } from "../surroundings/kernel-fence.ts";

/** It holds the namespaces open for as long as we keep its channel, and hands us sockets that listen or call inside them. */
const KEEPER = `const server = require("node:net").createServer().listen(0, "127.0.0.1", () => {
  process.send("listening", server, () => server.close());
});
process.on("message", ({ id, port }) => {
  const socket = require("node:net").connect({ port, host: "localhost", autoSelectFamily: true });
  socket.on("connect", () => process.send({ id }, socket)).on("error", () => process.send({ id }));
});
process.on("disconnect", () => process.exit());`;

function noFence(cause: string): InputError {
  return new InputError(
    `--exec needs Linux namespaces to keep the bot from your files and its real broker, and they cannot be had: ${cause}\n` +
      "Give --unfenced to run it with nothing in its way. It must then hold no live credentials, and keep its files in " +
      "FILLPROOF_STATE_DIR.",
  );
}

/** Outer ones first, since the copy of a folder takes in those below it. */
function copiedFolders(): string[] {
  const folders = [process.cwd(), homedir(), tmpdir(), "/tmp", "/var/tmp"].filter(existsSync);
  return [...new Set(folders.map((folder) => realpathSync(folder)))].sort((one, other) => one.length - other.length);
}

/** A folder that cannot be overlaid, as when another disk is mounted below it, stays read-only. */
function overlay(folder: string, index: number): string {
  const layers = `lowerdir=lower${index},upperdir=upper${index},workdir=work${index},userxattr`;
  return (
    `mkdir upper${index} work${index}; ln -s ${quoted(folder)} lower${index}\n` +
    `[ -w ${quoted(folder)} ] || mount -n -t overlay -o ${layers} overlay ${quoted(folder)} 2>/dev/null || true`
  );
}

export class Enclosure {
  private dials = 0;

  private constructor(
    private readonly keeper: ChildProcess,
    private readonly folders: readonly string[],
    readonly listening: Server,
  ) {}

  static async open(stateDir: string): Promise<Enclosure> {
    if (process.platform !== "linux") throw noFence("this is not Linux.");
    const folders = copiedFolders();
    const inMemory = `mount -n -t tmpfs tmpfs ${quoted(stateDir)}`;
    const script = [
      "PATH=$PATH:/usr/sbin:/sbin; ip link set lo up",
      // The first holds the copies. It is then covered, and only the keeper, which stands in it, can still see it.
      `${inMemory}; cd ${quoted(stateDir)}`,
      ...folders.map(overlay),
      `${inMemory}; command -v nsenter >/dev/null || nsenter; exec "$@"`,
    ].join("\n");
    const [program, ...args] = inNamespaces({ writable: [] }, script, [process.execPath, "-e", KEEPER]);
    const env = { PATH: process.env.PATH };
    const keeper = spawn(program, args, { env, detached: true, stdio: ["ignore", "ignore", "pipe", "ipc"] });
    const complaint = keeper.stderr ? text(keeper.stderr) : Promise.resolve("");
    const listening = await new Promise<Server>((resolve, reject) => {
      keeper.once("message", (_, server) => resolve(server as Server));
      keeper.once("error", (error) => reject(noFence(`${error.message}.`)));
      keeper.once("exit", async () => reject(noFence((await complaint).trim())));
    });
    return new Enclosure(keeper, folders, listening);
  }

  /** The command keeps the process id and the open descriptors that it is started with. */
  inside(command: Command): Command {
    const namespaces = ["--target", String(this.keeper.pid), "--user", "--mount", "--net", "--preserve-credentials"];
    return [
      "nsenter",
      ...namespaces,
      "/bin/sh",
      "-c",
      `cd ${quoted(process.cwd())} && ${asOurselves()}`,
      "sh",
      ...command,
    ];
  }

  /** The ports on which the bot listens. */
  ports(): number[] {
    const tables = ["tcp", "tcp6"].map((name) => `/proc/${this.keeper.pid}/net/${name}`).filter(existsSync);
    const rows = tables.flatMap((table) => [...readFileSync(table, "utf8").matchAll(/:(\w{4}) 0+:0000 0A /g)]);
    const gateway = (this.listening.address() as AddressInfo).port;
    return rows.map(([, hex = ""]) => Number.parseInt(hex, 16)).filter((port) => port !== gateway);
  }

  /** Undefined if nothing answers. */
  dial(port: number): Promise<Socket | undefined> {
    const id = ++this.dials;
    return new Promise((resolve) => {
      const hear = (message: { id?: number }, socket: unknown): void => {
        if (message.id !== id) return;
        this.keeper.off("message", hear);
        resolve(socket as Socket | undefined);
      };
      this.keeper
        .setMaxListeners(0)
        .on("message", hear)
        .send({ id, port }, (error) => error && resolve(undefined));
    });
  }

  /** The files of the project that the bot changed or deleted in its copy. */
  rewritten(): string[] {
    const project = process.cwd();
    return this.folders.flatMap((folder, index) => {
      const changes = join(`/proc/${this.keeper.pid}/cwd/upper${index}`, relative(folder, project));
      if (!`${project}/`.startsWith(`${folder}/`) || !existsSync(changes)) return [];
      const names = readdirSync(changes, { recursive: true, encoding: "utf8" });
      return names.filter(
        (name) => !name.includes("__pycache__") && statSync(name, { throwIfNoEntry: false })?.isFile(),
      );
    });
  }

  close(): void {
    this.keeper.kill("SIGKILL");
  }
}

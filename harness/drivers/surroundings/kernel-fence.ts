/**
 * The fence that native code cannot get round: Linux namespaces with no network, in which every disk is read-only. It
 * needs no privileges, only util-linux and a kernel that lets a user make namespaces.
 */
import { spawnSync } from "node:child_process";
import { readFileSync, realpathSync } from "node:fs";
import type { Fence } from "../../../reports/report.ts";
import type { BotSpec } from "../../run/driver.ts";

export type Command = readonly [program: string, ...args: string[]];

export interface Openings {
  /** Folders that can really be written to. They must exist. */
  readonly writable: readonly string[];
  readonly keepsNetwork?: boolean;
}

const NOT_DISKS = /^\/(proc|sys|dev)(\/|$)/;

export function quoted(word: string): string {
  return `'${word.replaceAll("'", "'\\''")}'`;
}

function writableMounts(): string[] {
  const rows = readFileSync("/proc/self/mounts", "utf8").trim().split("\n");
  const mounts = rows.flatMap((row) => {
    const [, escaped = "", , options = ""] = row.split(" ");
    const path = escaped.replace(/\\(\d{3})/g, (_, code: string) => String.fromCharCode(Number.parseInt(code, 8)));
    return options.startsWith("rw") && !NOT_DISKS.test(path) ? path : [];
  });
  return [...new Set(mounts)];
}

/** Runs `script` as the root of new namespaces, once their disks are read-only. Its arguments are `args`. */
export function inNamespaces({ writable, keepsNetwork }: Openings, script: string, args: readonly string[]): Command {
  const open = writable.map((path) => realpathSync(path));
  const closed = writableMounts().filter((mount) => !open.some((path) => `${mount}/`.startsWith(`${path}/`)));
  const lines = [
    "set -e",
    ...open.map(quoted).map((path) => `mount -n --rbind ${path} ${path}`),
    // A mount that cannot even be looked at, such as another user's, cannot be written to either.
    ...closed.map(quoted).map((path) => `[ ! -e ${path} ] || mount -n -o remount,bind,ro ${path}`),
    'cd "$(pwd -P)"',
    script,
  ];
  const kinds = ["--user", "--map-root-user", "--mount", ...(keepsNetwork ? [] : ["--net"])];
  return ["unshare", ...kinds, "/bin/sh", "-c", lines.join("\n"), "sh", ...args];
}

/** A script's last line. Its arguments run as the user that we are, with no power to undo the fence. */
export function asOurselves(): string {
  return `exec unshare --user --map-user=${process.getuid?.()} --map-group=${process.getgid?.()} -- "$@"`;
}

/** The command keeps the process id and the open descriptors that it is started with. */
export function fenced(command: Command, openings: Openings): Command {
  return inNamespaces(openings, asOurselves(), command);
}

/** A variable that is set for a command that has started itself again inside the fence. */
export const IS_INSIDE = "FILLPROOF_INSIDE_FENCE";

let isAvailable: boolean | undefined = process.env[IS_INSIDE] ? true : undefined;

export function hasKernelFence(): boolean {
  if (process.platform !== "linux") return false;
  if (isAvailable === undefined) {
    const [program, ...args] = fenced(["test", "-r", "."], { writable: [] });
    isAvailable = spawnSync(program, args, { stdio: "ignore" }).status === 0;
  }
  return isAvailable;
}

/** The fence that a bot gets in a process of its own. An allowed port is on the real network, so that stays. */
export function fenceFor({ driver, unfenced, allowPorts = [] }: BotSpec): Fence {
  if (driver === "process") return unfenced ? "none" : "kernel";
  if (unfenced || !hasKernelFence()) return driver === "direct" ? "none" : "language";
  return allowPorts.length > 0 ? "kernel-files" : "kernel";
}

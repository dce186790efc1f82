/** Paths as Windows reads them: either slash, and any letter case. */
import { existsSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";

export function findFile(folder: string, windowsPath: string): string | undefined {
  const path = follow(folder, windowsPath);
  return path !== undefined && statSync(path).isFile() ? path : undefined;
}

export function findFolder(folder: string, windowsPath: string): string | undefined {
  const path = follow(folder, windowsPath);
  return path !== undefined && statSync(path).isDirectory() ? path : undefined;
}

/** A folder and those above it, nearest first. */
export function foldersUpFrom(folder: string): string[] {
  const parent = dirname(folder);
  return parent === folder ? [folder] : [folder, ...foldersUpFrom(parent)];
}

export function splitPath(windowsPath: string): string[] {
  return windowsPath
    .trim()
    .split(/[\\/]+/)
    .filter((step) => step !== "" && step !== ".");
}

function follow(folder: string, windowsPath: string): string | undefined {
  let path: string | undefined = folder;
  for (const step of splitPath(windowsPath)) {
    path = step === ".." ? dirname(path) : findEntry(path, step);
    if (path === undefined) return undefined;
  }
  return existsSync(path) ? path : undefined;
}

function findEntry(folder: string, name: string): string | undefined {
  if (existsSync(join(folder, name))) return join(folder, name);
  const match = listFolder(folder).find((entry) => entry.toLowerCase() === name.toLowerCase());
  return match === undefined ? undefined : join(folder, match);
}

function listFolder(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    // A folder that is missing or closed to us holds nothing that we can include.
    return [];
  }
}

/**
 * What a bot does to the objects that all code shares must end with its life. A set of sent orders on `globalThis`
 * would outlive a crash, and a wrapper that retries `fetch` would wrap the wrapper of the life before.
 */
import fs from "node:fs";
import http from "node:http";
import https from "node:https";

/** Notes how they stand now, and gives a function that puts them back. */
export function rememberGlobals(): () => void {
  const holders = [globalThis, process].map((owner) => ({ owner, keys: new Set(Reflect.ownKeys(owner)) }));
  const owners = [globalThis, process, process.stdout, process.stderr, console, Date, Math, JSON, fs, http, https];
  const members = owners.flatMap((owner) =>
    Object.entries(Object.getOwnPropertyDescriptors(owner))
      .filter(([, { value }]) => typeof value === "function")
      .map(([key, { value }]) => ({ owner, key, value })),
  );
  return () => {
    for (const { owner, keys } of holders) {
      for (const key of Reflect.ownKeys(owner)) if (!keys.has(key)) Reflect.deleteProperty(owner, key);
    }
    for (const { owner, key, value } of members) if (Reflect.get(owner, key) !== value) Reflect.set(owner, key, value);
  };
}

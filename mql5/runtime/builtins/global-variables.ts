import type { Machine } from "../machine.ts";
import type { GlobalVariable } from "../state/storage.ts";
import type { Box } from "../values/shape.ts";
import { localTime } from "./clocks.ts";
import { builtIn, type Section } from "./define.ts";
import { deliver } from "./properties.ts";

const MAX_NAME_LENGTH = 63;

function all(ea: Machine): Map<string, GlobalVariable> {
  return ea.surroundings.storage.globals.live;
}

function find(ea: Machine, name: string): GlobalVariable | undefined {
  ea.thread.poll();
  return all(ea).get(name) ?? ea.fail("GLOBALVARIABLE_NOT_FOUND", undefined);
}

/** Gives the time of the change, or 0. */
function set(ea: Machine, name: string, value: number, isTemporary = all(ea).get(name)?.isTemporary ?? false): number {
  if (name === "" || name.length > MAX_NAME_LENGTH) return ea.fail("INVALID_PARAMETER", 0);
  all(ea).set(name, { value, touchedAt: localTime(ea), isTemporary });
  return localTime(ea);
}

function deleteAll(ea: Machine, prefix: string, before: number): number {
  const doomed = [...all(ea)].filter(
    ([name, { touchedAt }]) => name.startsWith(prefix) && (before === 0 || touchedAt < before),
  );
  for (const [name] of doomed) all(ea).delete(name);
  return doomed.length;
}

export const GLOBAL_VARIABLES: Section = {
  title: "The terminal's global variables",
  remark: "They survive a restart. A crash loses every change since `GlobalVariablesFlush`.",
  functions: [
    builtIn("bool GlobalVariableCheck(string name)", (ea, name: string) => all(ea).has(name)),
    builtIn("double GlobalVariableGet(string name)", (ea, name: string) => find(ea, name)?.value ?? 0),
    builtIn("bool GlobalVariableGet(string name, double &value)", (ea, name: string, into: Box<number>) =>
      deliver(find(ea, name)?.value, into),
    ),
    builtIn("datetime GlobalVariableTime(string name)", (ea, name: string) => find(ea, name)?.touchedAt ?? 0),
    builtIn("datetime GlobalVariableSet(string name, double value)", set),
    builtIn(
      "bool GlobalVariableSetOnCondition(string name, double value, double expected)",
      (ea, name: string, value: number, expected: number) => {
        return find(ea, name)?.value === expected && set(ea, name, value) !== 0;
      },
    ),
    builtIn("bool GlobalVariableTemp(string name)", (ea, name: string) => {
      return all(ea).has(name) ? ea.fail("GLOBALVARIABLE_EXISTS", false) : set(ea, name, 0, true) !== 0;
    }),
    builtIn(
      "bool GlobalVariableDel(string name)",
      (ea, name: string) => all(ea).delete(name) || ea.fail("GLOBALVARIABLE_NOT_FOUND", false),
    ),
    builtIn("int GlobalVariablesDeleteAll(string prefix = NULL, datetime before = 0)", deleteAll),
    builtIn("int GlobalVariablesTotal()", (ea) => all(ea).size),
    builtIn("string GlobalVariableName(int index)", (ea, index: number) => [...all(ea).keys()][index] ?? ""),
    builtIn("void GlobalVariablesFlush()", (ea) => ea.surroundings.storage.flushGlobals()),
  ],
};

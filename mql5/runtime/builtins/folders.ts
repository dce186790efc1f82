/** Files by their names: finding, moving and deleting them. */
import { FILE_FLAG, INVALID_HANDLE } from "../constants/plain-constants.ts";
import type { Machine } from "../machine.ts";
import type { OpenFile } from "../state/open-file.ts";
import { fileKey, type StoredFile } from "../state/storage.ts";
import type { Long } from "../values/long.ts";
import type { Box } from "../values/shape.ts";
import { builtIn, type Section, unsupported } from "./define.ts";
import { findFile } from "./file-contents.ts";
import { deliver, Properties } from "./properties.ts";

function keyOf(name: string, flags: number): string {
  return fileKey(name, (flags & FILE_FLAG.COMMON) !== 0);
}

function files(ea: Machine): Map<string, StoredFile> {
  return ea.surroundings.storage.files;
}

function copy(ea: Machine, from: string, fromFlags: number, to: string, toFlags: number): boolean {
  const file = files(ea).get(keyOf(from, fromFlags));
  if (!file) return ea.fail("FILE_NOT_EXIST", false);
  if (files(ea).has(keyOf(to, toFlags)) && !(toFlags & FILE_FLAG.REWRITE)) return ea.fail("FILE_CANNOT_REWRITE", false);
  files(ea).set(keyOf(to, toFlags), { ...file, name: to });
  return true;
}

function keysInside(ea: Machine, folder: string, flags: number): string[] {
  return [...files(ea).keys()].filter((key) => key.startsWith(`${keyOf(folder, flags)}\\`));
}

function startSearch(ea: Machine, filter: string, name: Box<string>, flags: number): number {
  const escaped = keyOf(filter.replace(/\*\.\*$/, "*"), flags).replace(/[^\w*?]/g, "\\$&");
  const pattern = new RegExp(`^${escaped.replace(/\*+/g, "[^\\\\]*").replaceAll("?", "[^\\\\]")}$`);
  const found = [...files(ea)].filter(([key]) => pattern.test(key)).map(([, file]) => file.name.replace(/.*[\\/]/, ""));
  return deliver(found.shift(), name) ? ea.files.searches.push(found) : INVALID_HANDLE;
}

interface FileFacts {
  readonly stored: StoredFile | undefined;
  readonly open?: OpenFile;
}

const modifiedAt = ({ stored }: FileFacts) => stored?.modifiedAt ?? -1;
const hasFlag = (flag: keyof typeof FILE_FLAG) => (facts: FileFacts) => facts.open?.has(flag) ?? false;

const FILE_PROPERTIES = new Properties<FileFacts>(
  "ENUM_FILE_PROPERTY_INTEGER",
  "Integer",
  {
    FILE_EXISTS: ({ stored }) => stored !== undefined,
    FILE_MODIFY_DATE: modifiedAt,
    FILE_SIZE: ({ stored, open }) => open?.size ?? stored?.bytes.length ?? -1,
    FILE_POSITION: ({ open }) => open?.position ?? -1,
    FILE_END: ({ open }) => open?.isAtEnd ?? false,
    FILE_LINE_END: ({ open }) => open?.isAtLineEnd ?? false,
    FILE_IS_COMMON: hasFlag("COMMON"),
    FILE_IS_TEXT: hasFlag("TXT"),
    FILE_IS_BINARY: hasFlag("BIN"),
    FILE_IS_CSV: hasFlag("CSV"),
    FILE_IS_ANSI: hasFlag("ANSI"),
    FILE_IS_READABLE: hasFlag("READ"),
    FILE_IS_WRITABLE: hasFlag("WRITE"),
  },
  "FILE_CREATE_DATE FILE_ACCESS_DATE",
);

export const FOLDERS: Section = {
  title: "Files and folders by name",
  properties: [FILE_PROPERTIES],
  functions: [
    builtIn("bool FileIsExist(string name, int common = 0)", (ea, name: string, flags: number) => {
      ea.thread.poll();
      const isFolder = ea.surroundings.storage.folders.has(keyOf(name, flags));
      return files(ea).has(keyOf(name, flags)) || ea.fail(isFolder ? "FILE_IS_DIRECTORY" : "FILE_NOT_EXIST", false);
    }),
    builtIn("bool FileDelete(string name, int common = 0)", (ea, name: string, flags: number) => {
      return files(ea).delete(keyOf(name, flags)) || ea.fail("FILE_NOT_EXIST", false);
    }),
    builtIn("bool FileCopy(string from, int common, string to, int flags)", copy),
    builtIn(
      "bool FileMove(string from, int common, string to, int flags)",
      (ea, from: string, fromFlags: number, to: string, toFlags: number) => {
        return copy(ea, from, fromFlags, to, toFlags) && files(ea).delete(keyOf(from, fromFlags));
      },
    ),
    builtIn(
      "long FileGetInteger(int handle, ENUM_FILE_PROPERTY_INTEGER property)",
      (ea, handle: number, id: number) => {
        const open = findFile(ea, handle);
        return (
          FILE_PROPERTIES.read(ea, open && { open, stored: files(ea).get(keyOf(open.name, open.flags)) }, id) ?? -1
        );
      },
    ),
    builtIn(
      "long FileGetInteger(string name, ENUM_FILE_PROPERTY_INTEGER property, bool common = false)",
      (ea, name: string, id: number, isCommon: boolean) => {
        return FILE_PROPERTIES.read(ea, { stored: files(ea).get(fileKey(name, isCommon)) }, id) ?? -1;
      },
    ),
    builtIn("long FileFindFirst(string filter, string &name, int common = 0)", startSearch),
    builtIn("bool FileFindNext(long search, string &name)", (ea, search: Long, name: Box<string>) =>
      deliver(ea.files.searches[Number(search) - 1]?.shift(), name),
    ),
    builtIn("void FileFindClose(long search)", () => undefined),
    builtIn("bool FolderCreate(string name, int common = 0)", (ea, name: string, flags: number) =>
      Boolean(ea.surroundings.storage.folders.add(keyOf(name, flags))),
    ),
    builtIn("bool FolderDelete(string name, int common = 0)", (ea, name: string, flags: number) => {
      if (keysInside(ea, name, flags).length > 0) return ea.fail("CANNOT_DELETE_DIRECTORY", false);
      ea.surroundings.storage.folders.delete(keyOf(name, flags));
      return true;
    }),
    builtIn("bool FolderClean(string name, int common = 0)", (ea, name: string, flags: number) => {
      return keysInside(ea, name, flags).every((key) => files(ea).delete(key));
    }),
    ...unsupported("int", "FileSelectDialog"),
  ],
};

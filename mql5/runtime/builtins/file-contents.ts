/** Opening, reading and writing files. */
import { FILE_FLAG, INVALID_HANDLE } from "../constants/plain-constants.ts";
import type { Machine } from "../machine.ts";
import { OpenFile } from "../state/open-file.ts";
import { MAX_OPEN_FILES } from "../state/open-files.ts";
import { fileKey } from "../state/storage.ts";
import type { MqlArray } from "../values/array.ts";
import { fromBytes, sizeOf, toBytes } from "../values/bytes.ts";
import type { Long } from "../values/long.ts";
import { convertScalar, SCALARS, type ScalarName } from "../values/scalars.ts";
import type { AnyVariable, Shape } from "../values/shape.ts";
import { localTime } from "./clocks.ts";
import { encodingOf } from "./conversions.ts";
import { type BuiltIn, builtIn, type Section } from "./define.ts";

const INTEGER_OF_SIZE: Readonly<Record<number, ScalarName>> = { 1: "uchar", 2: "ushort" };

function open(ea: Machine, name: string, given: number, delimiter: number, codePage: number): number {
  const flags =
    given & (FILE_FLAG.BIN | FILE_FLAG.TXT) && !(given & FILE_FLAG.CSV)
      ? given
      : (given | FILE_FLAG.CSV) & ~FILE_FLAG.BIN;
  if (name === "" || /[:*?"<>|]|\.\.[\\/]/.test(name)) return ea.fail("WRONG_FILENAME", INVALID_HANDLE);
  if (ea.files.handles.size >= MAX_OPEN_FILES) return ea.fail("TOO_MANY_FILES", INVALID_HANDLE);
  const stored = ea.surroundings.storage.files.get(fileKey(name, (flags & FILE_FLAG.COMMON) !== 0));
  if (!stored && !(flags & FILE_FLAG.WRITE)) return ea.fail("CANNOT_OPEN_FILE", INVALID_HANDLE);

  const kept = flags & FILE_FLAG.READ ? stored?.bytes : undefined;
  const encoding = flags & FILE_FLAG.ANSI ? encodingOf(codePage) : "utf16le";
  const file = new OpenFile(
    name,
    flags,
    delimiter ? String.fromCharCode(delimiter) : "",
    encoding,
    kept ?? Buffer.alloc(0),
  );
  // Opening only to write empties the file at once, so a crash before the next flush leaves it empty.
  file.isChanged ||= !kept;
  ea.files.flush(file, localTime(ea));
  return ea.files.add(file);
}

export function findFile(ea: Machine, handle: number, access?: "READ" | "WRITE"): OpenFile | undefined {
  const file = ea.files.handles.get(handle);
  if (!file) return ea.fail("INVALID_FILEHANDLE", undefined);
  if (access && !file.has(access)) return ea.fail(access === "READ" ? "FILE_NOTTOREAD" : "FILE_NOTTOWRITE", undefined);
  return file;
}

function writeValue(ea: Machine, handle: number, value: unknown, shape: Shape): number {
  return findFile(ea, handle, "WRITE")?.write(toBytes(value, shape)) ?? 0;
}

function readValue(ea: Machine, handle: number, kind: ScalarName): unknown {
  const bytes = findFile(ea, handle, "READ")?.read(SCALARS[kind].bytes);
  if (bytes?.length !== SCALARS[kind].bytes) return bytes ? ea.fail("FILE_ENDOFFILE", 0) : 0;
  return fromBytes(bytes, { kind }, undefined);
}

function readString(ea: Machine, handle: number, length = -1): string {
  const file = findFile(ea, handle, "READ");
  if (!file?.has("BIN")) return file?.readField() ?? "";
  if (length < 0) return ea.fail("FILE_BINSTRINGSIZE", "");
  return file
    .read(length * file.characterBytes)
    .toString(file.encoding)
    .replace(/\0.*/s, "");
}

function writeString(ea: Machine, handle: number, text: string, length: number): number {
  const file = findFile(ea, handle, "WRITE");
  if (!file?.has("BIN")) return file?.writeText(text.replace(/\r?\n/g, "\r\n")) ?? 0;
  return file.writeText(length < 0 ? text : text.slice(0, length).padEnd(length, "\0"));
}

function writeArray(ea: Machine, handle: number, array: MqlArray, start: number, count: number): number {
  const file = findFile(ea, handle, "WRITE");
  const items = file ? array.items.slice(start, count < 0 ? undefined : start + count) : [];
  for (const item of items) {
    if (array.element.kind === "string") file?.writeText(`${item ?? ""}\r\n`);
    else file?.write(toBytes(item, array.element));
  }
  return items.length;
}

function readArray(ea: Machine, handle: number, array: MqlArray, start: number, wanted: number): number {
  const file = findFile(ea, handle, "READ");
  const { element, items } = array;
  const size = element.kind === "string" ? 1 : sizeOf(element);
  let count = 0;
  while (
    file &&
    start >= 0 &&
    count !== wanted &&
    file.position + size <= file.size &&
    array.reserve(start + count + 1)
  ) {
    const offset = start + count++;
    items[offset] = element.kind === "string" ? file.readField() : fromBytes(file.read(size), element, items[offset]);
  }
  return count;
}

function close(ea: Machine, handle: number): void {
  const file = findFile(ea, handle);
  if (file) ea.files.flush(file, localTime(ea));
  ea.files.handles.delete(handle);
}

/** Opens a binary file for one job. */
function withFile(ea: Machine, name: string, flags: number, job: (handle: number) => number): number {
  const handle = open(ea, name, flags | FILE_FLAG.BIN, 0, 0);
  if (handle === INVALID_HANDLE) return -1;
  const count = job(handle);
  close(ea, handle);
  return count;
}

function binaryPair(suffix: string, kind: ScalarName): BuiltIn[] {
  return [
    builtIn(`${kind} FileRead${suffix}(int handle)`, (ea, handle: number) => readValue(ea, handle, kind)),
    builtIn(`uint FileWrite${suffix}(int handle, ${kind} value)`, (ea, handle: number, value: Long) =>
      writeValue(ea, handle, value, { kind }),
    ),
  ];
}

function fieldReader(suffix: string, kind: ScalarName): BuiltIn {
  return builtIn(`${kind} FileRead${suffix}(int handle)`, (ea, handle: number) =>
    convertScalar(readString(ea, handle), "string", kind),
  );
}

export const FILE_CONTENTS: Section = {
  title: "Reading and writing files",
  remark: "Files are kept in memory, and each run starts with none. A crash loses what was not flushed or closed.",
  functions: [
    builtIn("int FileOpen(string name, int flags, short delimiter = '\\t', uint codepage = CP_ACP)", open),
    builtIn(
      "int FileOpen(string name, int flags, string delimiter, uint codepage = CP_ACP)",
      (ea, name: string, flags: number, delimiter: string, codePage: number) => {
        return open(ea, name, flags, delimiter.charCodeAt(0), codePage);
      },
    ),
    builtIn("void FileClose(int handle)", close),
    builtIn("void FileFlush(int handle)", (ea, handle: number) => {
      const file = findFile(ea, handle);
      if (file) ea.files.flush(file, localTime(ea));
    }),
    builtIn(
      "bool FileSeek(int handle, long offset, ENUM_FILE_POSITION origin)",
      (ea, handle: number, offset: Long, origin: number) => {
        const file = findFile(ea, handle);
        file?.seek(([0, file.position, file.size][origin] ?? 0) + Number(offset));
        return file !== undefined;
      },
    ),
    builtIn("ulong FileTell(int handle)", (ea, handle: number) => findFile(ea, handle)?.position ?? 0),
    builtIn("ulong FileSize(int handle)", (ea, handle: number) => findFile(ea, handle)?.size ?? 0),
    builtIn("bool FileIsEnding(int handle)", (ea, handle: number) => findFile(ea, handle)?.isAtEnd ?? true),
    builtIn("bool FileIsLineEnding(int handle)", (ea, handle: number) => findFile(ea, handle)?.isAtLineEnd ?? true),
    builtIn("uint FileWrite(int handle, string ...)", (ea, handle: number, ...fields: string[]) => {
      const file = findFile(ea, handle, "WRITE");
      return file?.writeText(`${fields.join(file.has("CSV") ? file.delimiter : "")}\r\n`) ?? 0;
    }),
    builtIn("uint FileWriteString(int handle, string text, int length = -1)", writeString),
    builtIn("string FileReadString(int handle, int length = -1)", readString),
    fieldReader("Number", "double"),
    fieldReader("Bool", "bool"),
    fieldReader("Datetime", "datetime"),
    ...binaryPair("Double", "double"),
    ...binaryPair("Float", "float"),
    ...binaryPair("Long", "long"),
    builtIn("int FileReadInteger(int handle, int size = INT_VALUE)", (ea, handle: number, size: number) =>
      readValue(ea, handle, INTEGER_OF_SIZE[size] ?? "int"),
    ),
    builtIn(
      "uint FileWriteInteger(int handle, int value, int size = INT_VALUE)",
      (ea, handle: number, value: number, size: number) => {
        return writeValue(ea, handle, value, { kind: INTEGER_OF_SIZE[size] ?? "int" });
      },
    ),
    builtIn(
      "uint FileWriteStruct(int handle, const void &value, int size = -1)",
      (ea, handle: number, { box, shape }: AnyVariable) => {
        return writeValue(ea, handle, box.value, shape);
      },
    ),
    builtIn(
      "uint FileReadStruct(int handle, void &value, int size = -1)",
      (ea, handle: number, { box, shape }: AnyVariable) => {
        const bytes = findFile(ea, handle, "READ")?.read(sizeOf(shape));
        if (bytes?.length === sizeOf(shape)) box.value = fromBytes(bytes, shape, box.value);
        return bytes?.length ?? 0;
      },
    ),
    builtIn("uint FileWriteArray(int handle, const void &array[], int start = 0, int count = WHOLE_ARRAY)", writeArray),
    builtIn("uint FileReadArray(int handle, void &array[], int start = 0, int count = WHOLE_ARRAY)", readArray),
    builtIn(
      "bool FileSave(string name, const void &array[], int common = 0)",
      (ea, name: string, array: MqlArray, common: number) => {
        return withFile(ea, name, FILE_FLAG.WRITE | common, (handle) => writeArray(ea, handle, array, 0, -1)) >= 0;
      },
    ),
    builtIn(
      "long FileLoad(string name, void &array[], int common = 0)",
      (ea, name: string, array: MqlArray, common: number) => {
        return withFile(ea, name, FILE_FLAG.READ | common, (handle) => readArray(ea, handle, array, 0, -1));
      },
    ),
  ],
};

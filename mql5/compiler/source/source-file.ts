import { readFileSync } from "node:fs";

export interface SourceFile {
  readonly path: string;
  readonly text: string;
  /** Part of the standard library, ours or the user's copy, or SafeOrder.mqh. A finding names the user's own line, never one here. */
  readonly isLibrary: boolean;
}

/** Lines and columns count from 1. */
export interface Position {
  readonly file: SourceFile;
  readonly line: number;
  readonly column: number;
}

/** Reads a file as MetaEditor saves it: UTF-16 if its byte-order mark says so, and UTF-8 otherwise. */
export function readText(path: string): string {
  const bytes = readFileSync(path);
  return new TextDecoder(encodingOf(bytes)).decode(bytes).replace(/\r\n?/g, "\n");
}

function encodingOf(bytes: Uint8Array): string {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  return "utf-8";
}

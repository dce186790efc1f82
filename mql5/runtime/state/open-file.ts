import { FILE_FLAG } from "../constants/plain-constants.ts";
import { Unsupported } from "../values/stops.ts";

const MAX_FILE_BYTES = 200_000_000;
const UTF16_MARK = Buffer.from([0xff, 0xfe]);

export type Encoding = "utf16le" | "utf8" | "latin1";

/** A file's bytes as one handle sees them, with its place among them. */
export class OpenFile {
  position = 0;
  /** Whether the last field read from a CSV file was the last of its line. */
  isAtLineEnd = false;
  isChanged = false;
  size: number;
  private buffer: Buffer;

  constructor(
    readonly name: string,
    readonly flags: number,
    readonly delimiter: string,
    readonly encoding: Encoding,
    bytes: Buffer,
  ) {
    this.buffer = Buffer.from(bytes);
    this.size = bytes.length;
    if (!this.hasByteOrderMark) return;
    if (this.size === 0 && this.has("WRITE")) this.write(UTF16_MARK);
    else this.seek(0);
  }

  has(flag: keyof typeof FILE_FLAG): boolean {
    return (this.flags & FILE_FLAG[flag]) !== 0;
  }

  private get hasByteOrderMark(): boolean {
    return this.encoding === "utf16le" && !this.has("BIN");
  }

  get bytes(): Buffer {
    return this.buffer.subarray(0, this.size);
  }

  get isAtEnd(): boolean {
    return this.position >= this.size;
  }

  seek(position: number): void {
    const start = this.hasByteOrderMark && this.bytes.subarray(0, 2).equals(UTF16_MARK) ? 2 : 0;
    this.position = Math.max(start, Math.min(position, this.size));
  }

  write(bytes: Buffer): number {
    const end = this.position + bytes.length;
    if (end > MAX_FILE_BYTES) throw new Unsupported(`a file of more than ${MAX_FILE_BYTES / 1e6} MB`);
    if (end > this.buffer.length) this.buffer = Buffer.concat([this.bytes], 2 * end);
    bytes.copy(this.buffer, this.position);
    this.position = end;
    this.size = Math.max(this.size, end);
    this.isChanged = true;
    return bytes.length;
  }

  writeText(text: string): number {
    return this.write(Buffer.from(text, this.encoding));
  }

  /** Fewer at the end of the file. */
  read(count: number): Buffer {
    const bytes = this.bytes.subarray(this.position, this.position + count);
    this.position += bytes.length;
    return bytes;
  }

  get characterBytes(): number {
    return this.encoding === "utf16le" ? 2 : 1;
  }

  /** Up to the end of the line or, in a CSV file, the next delimiter. */
  readField(): string {
    const width = this.characterBytes;
    const ends = this.has("CSV") ? `\n${this.delimiter}` : "\n";
    const characterAt = (offset: number) => String.fromCharCode(this.buffer.readUIntLE(offset, width));
    let end = this.position;
    while (end + width <= this.size && !ends.includes(characterAt(end))) end += width;
    const text = this.buffer.toString(this.encoding, this.position, end);
    this.isAtLineEnd = end + width > this.size || characterAt(end) === "\n";
    this.position = Math.min(end + width, this.size);
    return text.replace(/\r$/, "");
  }
}

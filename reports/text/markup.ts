import { plain } from "./plain.ts";

const ENTITIES: Readonly<Record<string, string>> = { "&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;" };

/** For the text of XML and HTML, and their double-quoted attributes. */
export function escapeMarkup(text: string): string {
  return plain(text).replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}

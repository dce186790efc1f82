/** A word as it must be typed in this system's shell. On Windows, double quotes suit both cmd and PowerShell. */
export function shellWord(word: string, platform = process.platform): string {
  if (platform === "win32") return /^[\w+=:.\\/-]+$/.test(word) ? word : `"${word.replaceAll('"', '""')}"`;
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

export * from "./clock.ts";
export * from "./journal.ts";
export * from "./records.ts";
export * from "./retcodes.ts";
export * from "./venue.ts";
export * from "./volume.ts";

/** A durable map from keys to JSON values. A crash loses every write since the last `sync`. */
export interface Journal {
  /** Every entry, synced or not, in the order its key was first put. */
  load(): Promise<Map<string, unknown>>;
  /** Stores the value as it is now; later changes to the object are not stored. */
  put(key: string, value: unknown): void;
  remove(key: string): void;
  /** Makes all earlier writes durable, all of them or none. Rejects if it cannot. */
  sync(): Promise<void>;
}

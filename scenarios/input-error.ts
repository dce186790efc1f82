/** A mistake in what the user gave us. It is shown as its message alone, with exit code 2. */
export class InputError extends Error {
  override readonly name = "InputError";
}

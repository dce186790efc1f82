/** The errors of MetaApi's SDK. Bots tell them apart by `name`. */

export class ApiError extends Error {
  constructor(
    name: string,
    message: string,
    readonly status?: number,
    readonly metadata?: { readonly recommendedRetryTime?: string },
  ) {
    super(message);
    this.name = name;
  }
}

export class TimeoutError extends Error {
  override name = "TimeoutError";
}

export class TradeError extends Error {
  override name = "TradeError";

  constructor(
    message: string,
    readonly numericCode: number,
    readonly stringCode: string,
  ) {
    super(message);
  }
}

const NAMES: Readonly<Record<number, string>> = {
  400: "ValidationError",
  401: "UnauthorizedError",
  403: "ForbiddenError",
  404: "NotFoundError",
  429: "TooManyRequestsError",
};

/** For the gateway's answer of that status, whose body may be a proxy's page. */
export function errorOf(status: number, text: string): Error {
  const { message = `The server answered ${status}`, metadata } = text.startsWith("{")
    ? JSON.parse(text)
    : ({} as Partial<ApiError>);
  return status === 504
    ? new TimeoutError(message)
    : new ApiError(NAMES[status] ?? "InternalError", message, status, metadata);
}

export class BridleError extends Error {
  name = "BridleError";

  /** @param {string} message @param {{status?: number, call?: string, cause?: unknown}} details */
  constructor(message, { status, call, ...options } = {}) {
    super(message, options);
    this.status = status;
    this.call = call;
  }
}

export class Unreported extends BridleError {
  name = "Unreported";
}

export class Harmless extends Error {
  name = "Harmless";
}

/** @param {unknown} error @param {number[]} statuses @returns {error is BridleError & {status: number}} */
export function hasStatus(error, ...statuses) {
  return error instanceof BridleError && statuses.includes(error.status ?? 0);
}

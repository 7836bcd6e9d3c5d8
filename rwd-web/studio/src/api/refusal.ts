import { t } from "../text";

/** Why a request failed: a code to match on, and a sentence for a person. */
export class Refusal extends Error {
  constructor(
    readonly code: string,
    message: string,
    /** The field at fault, such as `look.hair`. */
    readonly field?: string,
  ) {
    super(message);
  }

  /** The service words its refusals in English. Those that say the same each time are translated here. */
  static told(code: string, message: string, field?: string): Refusal {
    return new Refusal(code, t.refusals[code] ?? message, field);
  }

  static offline(): Refusal {
    return new Refusal("offline", t.connection.unreachable);
  }

  /** Anything but a refusal is a fault of Studio's own, and belongs in the console. */
  static from(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    reportError(error);
    return new Refusal("studio", t.common.fault);
  }
}

import { inspect } from "node:util";
import type { ZodError } from "zod";

/** Something that the user can put right. The message says how, and no stack trace is shown. */
export class UserError extends Error {}

/** A path that cannot be read or written. The message suits both a task's author and a model. */
export class FileError extends UserError {}

/** A file that is binary or is not UTF-8. */
export class NotTextError extends FileError {
  constructor(
    path: string,
    readonly reason: string,
  ) {
    super(`${path} ${reason}.`);
  }
}

/** Thrown by `payload` or `judge` to leave a unit out: it is counted and named with this reason, and is no failure. */
export class SkipUnit extends Error {
  override readonly name = "SkipUnit";

  /** A task may have loaded its own installed copy of this package. */
  static override [Symbol.hasInstance](value: unknown): boolean {
    return value instanceof Error && value.name === "SkipUnit";
  }
}

/** A request that the model's endpoint did not answer properly. Five in a row stop the task. */
export class EndpointError extends Error {}

/** The run takes no more work. Units in progress stay due, and no unit is blamed. */
export class Stopped extends Error {
  constructor(
    message: string,
    /** False for a spent budget or a signal; true for a fault, such as a refused key. */
    readonly failure: boolean,
  ) {
    super(message);
  }
}

export function messageOf(error: unknown): string {
  if (error instanceof Error) return error.message;
  return typeof error === "object" ? inspect(error, { depth: 1 }) : String(error);
}

export function hasCode(error: unknown, ...codes: string[]): boolean {
  return error instanceof Error && "code" in error && codes.includes(String(error.code));
}

export function describeProblems(error: ZodError): string {
  return error.issues
    .slice(0, 3)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message))
    .join("; ");
}

import { UserError } from "../core/errors.js";

export type KeyPath = readonly PropertyKey[];

/** Where some settings were written, so that an error can point there. */
export type Origin = { file: string; lineOf?: (path: KeyPath) => number | undefined };

export function errorAt(file: string, line: number | undefined, message: string, cause?: unknown): UserError {
  return new UserError(located(file, line, message), { cause });
}

export function errorIn(origin: Origin, path: KeyPath, message: string): UserError {
  return errorAt(origin.file, origin.lineOf?.(path), message);
}

export function located(file: string, line: number | undefined, message: string): string {
  return `${file}${line === undefined ? "" : `:${line}`}: ${message}`;
}

/** The origin of the settings below a key. */
export function below(origin: Origin, prefix: KeyPath): Origin {
  return { file: origin.file, lineOf: (path) => origin.lineOf?.([...prefix, ...path]) };
}

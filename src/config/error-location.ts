import { UserError } from "../core/errors.js";

export type KeyPath = readonly PropertyKey[];

/** Where some settings were written, so that an error can point there. */
export type Origin = { file: string; lineOf?: (path: KeyPath) => number | undefined };

export function errorAt(file: string, line: number | undefined, message: string, cause?: unknown): UserError {
  return new UserError(withLocation(file, line, message), { cause });
}

/** An error at the line of the setting that `path` leads to. */
export function errorIn(origin: Origin, path: KeyPath, message: string): UserError {
  return errorAt(origin.file, origin.lineOf?.(path), message);
}

export function withLocation(file: string, line: number | undefined, message: string): string {
  return line === undefined ? `${file}: ${message}` : `${file}:${line}: ${message}`;
}

/** The origin of the settings below a key. */
export function originBelow(origin: Origin, prefix: KeyPath): Origin {
  return { file: origin.file, lineOf: (path) => origin.lineOf?.([...prefix, ...path]) };
}

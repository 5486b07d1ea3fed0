import type { ZodError } from "./../zod/index.js";
/** Something that the user can put right. The message says how, and no stack trace is shown. */
export declare class UserError extends Error {
}
/** A path that cannot be read or written. The message suits both a task's author and a model. */
export declare class FileError extends UserError {
}
/** A file that is binary or is not UTF-8. */
export declare class NotTextError extends FileError {
readonly reason: string;
constructor(path: string, reason: string);
}
/** Thrown by `payload` or `judge` to leave a unit out: it is counted and named with this reason, and is no failure. */
export declare class SkipUnit extends Error {
readonly name = "SkipUnit";
/** A task may have loaded its own installed copy of this package. */
static [Symbol.hasInstance](value: unknown): boolean;
}
/** A request that the model's endpoint did not answer properly. Five in a row stop the task. */
export declare class EndpointError extends Error {
}
/** The run takes no more work. Units in progress stay due, and no unit is blamed. */
export declare class Stopped extends Error {
/** False for a spent budget or a signal; true for a fault, such as a refused key. */
readonly failure: boolean;
constructor(message: string, 
/** False for a spent budget or a signal; true for a fault, such as a refused key. */
failure: boolean);
}
export declare function messageOf(error: unknown): string;
export declare function hasCode(error: unknown, ...codes: string[]): boolean;
export declare function describeProblems(error: ZodError): string;

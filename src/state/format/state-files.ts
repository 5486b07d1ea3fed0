import { messageOf, UserError } from "../../core/errors.js";
import { decodeText, withoutBom } from "../../core/text.js";

/** The bytes of an instance's state files, by their paths from its directory. */
export type StateFiles = ReadonlyMap<string, Buffer>;

/** Beside these, an instance's directory holds a file for each decision. */
export const MAIN_STATE_FILES = ["baseline.json", "open.json", "ledger.json", "report.md"];

export function isStateFile(name: string): boolean {
  return MAIN_STATE_FILES.includes(name) || isDecisionFile(name);
}

/** Notepad adds .txt to the name that a person types. */
export function isDecisionFile(name: string): boolean {
  return /^decisions\/[^/.][^/]*\.ya?ml(\.txt)?$/i.test(name);
}

export function stateFileText(path: string, bytes: Buffer): string {
  try {
    return withoutBom(decodeText(bytes, path));
  } catch (cause) {
    throw new UserError(`${messageOf(cause)} Save it as UTF-8, or restore it from git.`, { cause });
  }
}

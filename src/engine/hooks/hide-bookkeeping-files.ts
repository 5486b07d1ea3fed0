import { FileError } from "../../core/errors.js";
import { matcher } from "../../core/globs.js";
import { plainPath } from "../../core/paths.js";
import type { AgentFiles } from "../../instance/conversation.js";

/** Hides the bookkeeping from the agent. Every attempt may change it, so whatever had read it would be paid for again. */
export function withoutBookkeeping(files: AgentFiles, globs: readonly string[]): AgentFiles {
  if (globs.length === 0) return files;
  const isBookkeeping = matcher(globs);
  const allowed = (path: string): string => {
    if (!isBookkeeping(plainPath(path))) return path;
    throw new FileError(`${path} is kept by the task itself, and is not for you to read or change.`);
  };
  return {
    ...files,
    paths: () => files.paths().filter((path) => !isBookkeeping(path)),
    read: async (path) => files.read(allowed(path)),
    peek: async (path) => files.peek(allowed(path)),
    write: async (path, text) => files.write(allowed(path), text),
    remove: async (path) => files.remove(allowed(path)),
  };
}

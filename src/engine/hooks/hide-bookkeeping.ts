import { FileError } from "../../core/errors.js";
import { matcher } from "../../core/globs.js";
import { plainPath } from "../../core/paths.js";
import type { AgentFiles } from "../../instance/conversation.js";

/** Every turn may change the bookkeeping, so a conversation that had read it would be paid for again after each. */
export function withoutBookkeeping(files: AgentFiles, globs: readonly string[]): AgentFiles {
  if (globs.length === 0) return files;
  const kept = matcher(globs);
  const shown = (path: string): string => {
    if (kept(plainPath(path)))
      throw new FileError(`${path} is kept by the task itself, and is not for you to read or change.`);
    return path;
  };
  return {
    ...files,
    paths: () => files.paths().filter((path) => !kept(path)),
    read: async (path) => files.read(shown(path)),
    peek: async (path) => files.peek(shown(path)),
    write: async (path, text) => files.write(shown(path), text),
    remove: async (path) => files.remove(shown(path)),
  };
}

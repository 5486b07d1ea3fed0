import type { TaskFacts } from "../../api/task.js";
import { FileError } from "../../core/errors.js";
import { literalGlob, matcher } from "../../core/globs.js";
import { fromTop, plainPath } from "../../core/paths.js";
import type { AgentFiles } from "../../instance/conversation.js";
import type { Instance } from "../../instance/instance.js";
import { keptFromModel } from "../../instance/secret-files.js";
import { type EvidenceKey, listKey } from "../../workspace/evidence.js";
import type { HookView } from "../../workspace/hook-view.js";

/**
 * The files that the agent may reach. Secret files are hidden, and so is the bookkeeping: every attempt may change
 * that, so whatever had read it would be paid for again.
 */
export function filesForAgent(view: HookView, instance: Instance): AgentFiles {
  const isSecret = keptFromModel(instance);
  const isBookkeeping = matcher(instance.bookkeeping);
  const whyHidden = (path: string): string | undefined => {
    if (isSecret(fromTop(instance.root, path))) return "may hold secrets";
    return isBookkeeping(path) ? "is kept by the task itself" : undefined;
  };
  const allowed = (path: string): string => {
    const reason = whyHidden(plainPath(path));
    if (reason) throw new FileError(`${path} ${reason}, and is not for you to read or change.`);
    return path;
  };
  const files = view.agentFiles(isSecret);
  return {
    ...files,
    paths: () => files.paths().filter((path) => !whyHidden(path)),
    read: async (path) => files.read(allowed(path)),
    peek: async (path) => files.peek(allowed(path)),
    write: async (path, text) => files.write(allowed(path), text),
    remove: async (path) => files.remove(allowed(path)),
  };
}

/** `context` and `conventions` go into prompts, so their globs exclude the secret files that they only happen to match. */
export function withoutSecretFiles(
  facts: TaskFacts,
  instance: Instance,
  list: (key: EvidenceKey) => readonly string[],
): TaskFacts {
  if (facts.context.length + facts.conventions.length === 0) return { ...facts, context: [], conventions: [] };
  const exclusions = (globs: readonly string[], root: string): string[] => {
    if (globs.length === 0) return [];
    const isSecret = keptFromModel(instance);
    const paths = list(listKey({ root, globs: [...globs], ignore: [], all: false }));
    return paths.filter((path) => isSecret(fromTop(root, path))).map((path) => `!${literalGlob(path)}`);
  };
  // Most hooks read neither, and need no listing.
  return {
    ...facts,
    get context() {
      return [...facts.context, ...exclusions(facts.context, instance.root)];
    },
    get conventions() {
      const roots = [...new Set([instance.root, ""])];
      return [...facts.conventions, ...roots.flatMap((root) => exclusions(facts.conventions, root))];
    },
  };
}

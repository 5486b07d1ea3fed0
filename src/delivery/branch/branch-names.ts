import { stateDirectory } from "../../core/paths.js";
import type { Address } from "../../instance/instance.js";

/** The names under which one instance publishes to one base branch. */
export type BranchNames = {
  base: string;
  /** The report branch. */
  branch: string;
  journalRef: string;
  /** The target's root. */
  root: string;
  /** The instance's state directory, from the top of the repository. */
  directory: string;
};

export function branchNamesFor({ name, target, root }: Address, base: string): BranchNames {
  const branch = `ai-tasks/${name}/${target}/${base}`;
  // Git tries refs/<name> before refs/heads/<name>, so without the last part, pulling the branch would give the journal.
  return { base, branch, journalRef: `refs/${branch}/journal`, root, directory: stateDirectory(root, name) };
}

export type ParsedBranch = { name: string; target: string; base: string };

/** Undefined for a branch that is not a report branch. */
export function parseBranch(branch: string): ParsedBranch | undefined {
  const [, name, target, base] = /^ai-tasks\/([^/]+)\/([^/]+)\/(.+)$/.exec(branch) ?? [];
  return name && target && base ? { name, target, base } : undefined;
}

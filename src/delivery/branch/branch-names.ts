import { stateDirectory } from "../../core/paths.js";
import type { Address } from "../../instance/instance.js";

/** The names under which one instance publishes to one base branch. */
export type BranchNames = {
  /** The instance's name. */
  name: string;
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
  return { name, base, branch, journalRef: journalRefOf(branch), root, directory: stateDirectory(root, name) };
}

/** The names for working on another branch. One that a person has renamed never had a journal under that name. */
export function onBranch(names: BranchNames, branch: string): BranchNames {
  return { ...names, branch, journalRef: parseBranch(branch) ? journalRefOf(branch) : names.journalRef };
}

/** Git tries refs/<name> before refs/heads/<name>, so without the last part, pulling the branch would give the journal. */
export function journalRefOf(branch: string): string {
  return `refs/${branch}/journal`;
}

export function branchOfJournal(ref: string): string | undefined {
  return /^refs\/(ai-tasks\/.+)\/journal$/.exec(ref)?.[1];
}

export type ParsedBranch = { name: string; target: string; base: string };

/** Undefined for a branch that is not a report branch. */
export function parseBranch(branch: string): ParsedBranch | undefined {
  const [, name, target, base] = /^ai-tasks\/([^/]+)\/([^/]+)\/(.+)$/.exec(branch) ?? [];
  return name && target && base ? { name, target, base } : undefined;
}

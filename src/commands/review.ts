import { posix } from "node:path";
import { UserError } from "../core/errors.js";
import { rootOfStateDirectory, STATE_FOLDER, stateDirectory } from "../core/paths.js";
import { redactData } from "../core/redact.js";
import type { StoredFinding } from "../core/stored-finding.js";
import type { ParsedBranch } from "../delivery/branch/branch-names.js";
import { parseBranch } from "../delivery/branch/branch-names.js";
import { localStateDirectories } from "../delivery/local/find-state-files.js";
import { WorkingTree } from "../delivery/local/working-tree.js";
import { currentBranch } from "../git/checkout.js";
import { git } from "../git/run-git.js";
import { snapshotWorkingTree } from "../git/working-tree.js";
import { Review } from "../review/carry-out.js";
import type { Answer, Command } from "../review/command.js";
import { bareReference, type Candidate, looksLikeId, resolveReference } from "../review/resolve-finding.js";
import { describeError } from "../runtime/fill-task-report.js";
import { loadInstances } from "../runtime/load-instances.js";
import { type Invocation, type Session, withSession } from "../runtime/session.js";
import { dismissalsOf, findingsOf, type World } from "../state/world.js";

export type ReviewResult = { ok: boolean; problems: string[]; answers: (Answer & { task: string })[]; files: string[] };

/** One instance's state in the working tree, with the findings that a command could mean. */
type OpenedState = { name: string; root: string; workingTree: WorkingTree; world: World; candidates: Candidate[] };

/** `reject`, `dismiss` and `redo` in the working tree. They commit nothing. */
export async function review(invocation: Invocation, command: Command, references: string[]): Promise<ReviewResult> {
  const { redact } = invocation.secrets;
  const result: ReviewResult = { ok: false, problems: [], answers: [], files: [] };
  await invocation.secrets.loadRules();
  await withSession(invocation, async (session) => {
    const checkedOut = await reportBranchOf(session);
    const directories = await directoriesToReview(invocation, session, checkedOut);
    const trees = new Map(directories.map((each) => [each, new WorkingTree(session.store, each, { forReview: true })]));
    try {
      const opened: OpenedState[] = [];
      for (const [directory, workingTree] of trees) opened.push(await openState(directory, workingTree, checkedOut));
      const findings = resolveAll(command, references, opened);
      for (const each of opened) await answerIn(each, { ...command, text: redact(command.text) }, findings, result);
    } finally {
      for (const workingTree of trees.values()) workingTree.close();
    }
  }).catch((error: unknown) => result.problems.push(describeError(error)));
  const ok = result.problems.length === 0 && result.answers.every(({ done }) => done);
  return redactData({ ...result, ok }, redact);
}

async function openState(directory: string, workingTree: WorkingTree, checkedOut?: ParsedBranch): Promise<OpenedState> {
  const { world } = await workingTree.open();
  const name = posix.basename(directory);
  const root = rootOfStateDirectory(directory);
  // On an instance's own report branch HEAD holds the fixes under review. Any others in HEAD are merged.
  const isOwnBranch =
    checkedOut?.name === name && checkedOut.target === (world.memory.settings?.target ?? checkedOut.target);
  const merged = isOwnBranch ? [] : await workingTree.committedFindings();
  return { name, root, workingTree, world, candidates: candidatesOf(world, root, merged) };
}

/** The state says all that is needed, so tasks are loaded only to tell where a target that was asked for has its root. */
async function directoriesToReview(
  invocation: Invocation,
  session: Session,
  checkedOut?: ParsedBranch,
): Promise<string[]> {
  const { tasks = [], targets = [] } = invocation.options;
  if (targets.length > 0) {
    const { instances } = await loadInstances(invocation, session);
    return instances.map(({ root, name }) => stateDirectory(root, name));
  }
  const all = localStateDirectories(session.checkout.top, await snapshotWorkingTree(session.store), STATE_FOLDER);
  const names = tasks.length === 0 && checkedOut ? [checkedOut.name] : tasks;
  const directories = all.filter((directory) => names.length === 0 || names.includes(posix.basename(directory)));
  if (directories.length > 0) return directories;
  throw new UserError(
    `There is no state${names.length > 0 ? ` of ${names.join(", ")}` : ""} here. Run the task first, or check out its report branch.`,
  );
}

/** The instance whose report branch is checked out, under its own name or another, or detached. */
async function reportBranchOf({ checkout }: Session): Promise<ParsedBranch | undefined> {
  const current = await currentBranch(checkout);
  const atHead = await git(checkout, ["for-each-ref", "--points-at=HEAD", "--format=%(refname)"], { allow: [129] });
  const names = [current ?? "", checkout.config.get(`branch.${current}.merge`) ?? "", ...atHead.split("\n")];
  // After a fast-forward merge the report branch points at its base's HEAD as well.
  return names
    .map((name) => parseBranch(name.replace(/^refs\/(heads|remotes\/[^/]+)\//, "")))
    .find((named) => named && named.base !== current);
}

function candidatesOf(world: World, root: string, committed: readonly StoredFinding[]): Candidate[] {
  const merged = new Set(committed.filter(({ fix }) => fix).map(({ id }) => id));
  return [
    ...findingsOf(world).map(
      (finding): Candidate => ({ finding, root, status: merged.has(finding.id) ? "out of sight" : "under review" }),
    ),
    ...dismissalsOf(world).map(({ finding }): Candidate => ({ finding, root, status: "dismissed" })),
  ];
}

/** Nothing is done unless every reference is understood. */
function resolveAll({ verb }: Command, references: string[], opened: OpenedState[]): StoredFinding[] {
  const candidates = opened.flatMap((each) => each.candidates);
  const words = references.flatMap((reference) => {
    const parts = reference.split(/[,\s]+/).filter(Boolean);
    return parts.length > 0 && parts.every(looksLikeId) ? parts : reference;
  });
  return words.flatMap((word) => {
    const resolved = resolveReference(
      verb,
      word,
      candidates,
      opened.map(({ world }) => world),
    );
    if ("problem" in resolved) throw new UserError(resolved.problem);
    const tasks = opened.filter((each) => each.candidates.some(({ finding }) => resolved.findings.includes(finding)));
    if (tasks.length > 1 && bareReference(word) !== "all") {
      throw new UserError(
        `${word} has findings of ${tasks.map(({ name }) => name).join(" and ")}. Choose with --task or --target.`,
      );
    }
    return resolved.findings;
  });
}

async function answerIn(
  { name, root, workingTree, candidates }: OpenedState,
  command: Command,
  findings: StoredFinding[],
  result: ReviewResult,
): Promise<void> {
  const own = findings.filter((finding) => candidates.some((candidate) => candidate.finding === finding));
  if (own.length === 0) return;
  // An answer for another task may have changed the same files a moment ago.
  const review = new Review(await workingTree.reread(), root, new Date());
  const answers = await review.carryOut(command, own);
  const step = await review.step();
  if (step) {
    await workingTree.save([step]);
    if (!(await workingTree.deliver()).applied.includes(step)) {
      throw new UserError("A file changed meanwhile, so nothing was done. Try again.");
    }
  }
  result.answers.push(...answers.map((answer) => ({ task: name, ...answer })));
  result.files.push(...(step?.changes.map(({ path }) => path) ?? []));
}

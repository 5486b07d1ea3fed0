import { posix } from "node:path";
import { UserError } from "../core/errors.js";
import { rootOfStateDirectory, STATE_FOLDER, stateDirectory } from "../core/paths.js";
import { redactData } from "../core/redact.js";
import type { StoredFinding } from "../core/stored-finding.js";
import type { ParsedBranch } from "../delivery/branch/branch-names.js";
import { parseBranch } from "../delivery/branch/branch-names.js";
import { localStateDirectories } from "../delivery/local/find-state-files.js";
import { knownBases } from "../delivery/local/known-bases.js";
import { WorkingTree } from "../delivery/local/working-tree.js";
import { currentBranch } from "../git/checkout.js";
import { git } from "../git/run-git.js";
import { snapshotWorkingTree } from "../git/working-tree.js";
import { type IsFixedOnBase, Review } from "../review/carry-out.js";
import type { Answer, Command } from "../review/command.js";
import { isFixedOnBase } from "../review/fixed-on-base.js";
import { rulesToOffer } from "../review/offer-mute.js";
import { describeOffer } from "../review/reply-text.js";
import type { TaskState } from "../review/resolve-among-tasks.js";
import { findingsIn, resolveAll, resolveMute } from "../review/resolve-among-tasks.js";
import type { Candidate } from "../review/resolve-finding.js";
import { describeError } from "../runtime/fill-task-report.js";
import { loadInstances } from "../runtime/load-instances.js";
import { type Invocation, type Session, withSession } from "../runtime/session.js";
import type { MuteScope } from "../state/mutes.js";
import { dismissalsOf, findingsOf, type World } from "../state/world.js";

export type ReviewResult = {
  ok: boolean;
  problems: string[];
  answers: (Answer & { task: string })[];
  /** What is not about one finding: what was muted, or that a rule could be. */
  notes: string[];
  files: string[];
};

type OpenedState = TaskState & { workingTree: WorkingTree; isFixedOnBase: IsFixedOnBase };

/** `reject`, `dismiss`, `redo` and `mute` in the working tree. They commit nothing. */
export async function review(invocation: Invocation, command: Command, references: string[]): Promise<ReviewResult> {
  const { redact } = invocation.secrets;
  const result: ReviewResult = { ok: false, problems: [], answers: [], notes: [], files: [] };
  await invocation.secrets.loadRules();
  await withSession(invocation, async (session) => {
    const checkedOut = await reportBranchOf(session);
    const directories = await directoriesToReview(invocation, session, checkedOut);
    const trees = new Map(directories.map((each) => [each, new WorkingTree(session.store, each, { forReview: true })]));
    try {
      const opened: OpenedState[] = [];
      for (const [directory, workingTree] of trees)
        opened.push(await openState(session, directory, workingTree, checkedOut));
      const redacted = { ...command, text: redact(command.text) };
      if (command.verb === "mute") return await muteIn(resolveMute(references, opened), redacted, result);
      const findings = resolveAll(command, references, opened);
      for (const each of opened) await answerIn(each, redacted, findings, result);
    } finally {
      for (const workingTree of trees.values()) workingTree.close();
    }
  }).catch((error: unknown) => result.problems.push(describeError(error)));
  const ok = result.problems.length === 0 && result.answers.every(({ done }) => done);
  return redactData({ ...result, ok }, redact);
}

async function openState(
  { store }: Session,
  directory: string,
  workingTree: WorkingTree,
  checkedOut?: ParsedBranch,
): Promise<OpenedState> {
  const { world } = await workingTree.open();
  const name = posix.basename(directory);
  const root = rootOfStateDirectory(directory);
  // On an instance's own report branch HEAD holds the fixes under review. Any others in HEAD are merged.
  const isOwnBranch =
    checkedOut?.name === name && checkedOut.target === (world.memory.settings?.target ?? checkedOut.target);
  const merged = isOwnBranch ? [] : await workingTree.committedFindings();
  const bases = isOwnBranch ? await knownBases(store, directory, checkedOut.base, world.memory.base) : [];
  const isFixedOnAny: IsFixedOnBase = async (finding, entry) =>
    (await Promise.all(bases.map((base) => isFixedOnBase(base, finding, entry)))).includes(true);
  return { name, root, workingTree, world, candidates: candidatesOf(world, root, merged), isFixedOnBase: isFixedOnAny };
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

async function answerIn(
  opened: OpenedState,
  command: Command,
  findings: StoredFinding[],
  result: ReviewResult,
): Promise<void> {
  const candidates = new Set(findingsIn(opened));
  const own = findings.filter((finding) => candidates.has(finding));
  if (own.length === 0) return;
  // An answer for another task may have changed the same files a moment ago.
  const review = new Review(await opened.workingTree.reread(), opened.root, new Date(), opened.isFixedOnBase);
  await write(opened, review, await review.carryOut(command, own), result);
  if (command.verb !== "reject") return;
  result.notes.push(...rulesToOffer(review.world, own).map((offer) => describeOffer(offer, "command line")));
}

async function muteIn(
  opened: OpenedState & { scope: MuteScope },
  command: Command,
  result: ReviewResult,
): Promise<void> {
  const unmerged = opened.candidates.filter(({ finding, status }) => finding.fix && status === "under review");
  const review = new Review(opened.world, opened.root, new Date(), opened.isFixedOnBase);
  const fixed = unmerged.map(({ finding }) => finding);
  const { summary, answers } = await review.mute(opened.scope, command, fixed);
  await write(opened, review, answers, result);
  result.notes.push(summary);
}

async function write(
  { name, workingTree }: OpenedState,
  review: Review,
  answers: Answer[],
  result: ReviewResult,
): Promise<void> {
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

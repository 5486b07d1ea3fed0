import { posix } from "node:path";
import { UserError } from "../core/errors.js";
import type { OpenFinding } from "../core/open-finding.js";
import { STATE_FOLDER, stateDirectory } from "../core/paths.js";
import { redactData } from "../core/redact.js";
import { parseBranch } from "../delivery/branch/branch-names.js";
import { localStateDirectories, WorkingTree } from "../delivery/local/working-tree.js";
import { currentBranch } from "../git/checkout.js";
import { git } from "../git/run-git.js";
import { snapshotWorkingTree } from "../git/working-tree.js";
import { type Answer, type Command, Review } from "../review/carry-out.js";
import { bareReference, type Candidate, looksLikeId, resolveReference } from "../review/resolve-finding.js";
import { loadInstances } from "../runtime/load-instances.js";
import { type Invocation, type Session, withSession } from "../runtime/session.js";
import { describeError } from "../runtime/task-report.js";
import { findingsOf, type World } from "../state/world.js";

export type ReviewResult = { ok: boolean; problems: string[]; answers: (Answer & { task: string })[]; files: string[] };

type Opened = { name: string; root: string; place: WorkingTree; world: World; candidates: Candidate[] };

/** `reject`, `dismiss` and `redo` in the working tree. They commit nothing. */
export async function review(invocation: Invocation, command: Command, references: string[]): Promise<ReviewResult> {
  const { redact } = invocation.secrets;
  const result: ReviewResult = { ok: false, problems: [], answers: [], files: [] };
  await withSession(invocation, async (session) => {
    const places: WorkingTree[] = [];
    try {
      const opened: Opened[] = [];
      const branch = await reportBranchOf(session);
      for (const directory of await directoriesToReview(invocation, session)) {
        const place = new WorkingTree(session.store, directory, { forReview: true });
        places.push(place);
        const { world } = await place.open();
        const root = posix.dirname(posix.dirname(directory)).replace(/^\.$/, "");
        const name = posix.basename(directory);
        // On an instance's own report branch HEAD holds the fixes under review. Any others in HEAD are merged.
        const own = branch?.name === name && branch.target === (world.memory.settings?.target ?? branch.target);
        const merged = own ? [] : await place.committedFindings();
        opened.push({
          name,
          root,
          place,
          world,
          candidates: candidatesOf(world, root, merged),
        });
      }
      const findings = resolveAll(command, references, opened);
      for (const each of opened) await answerIn(each, { ...command, text: redact(command.text) }, findings, result);
    } finally {
      for (const place of places) place.close();
    }
  }).catch((error: unknown) => result.problems.push(describeError(error)));
  return redactData(
    { ...result, ok: result.problems.length === 0 && result.answers.every(({ done }) => done) },
    redact,
  );
}

/** The state says all that is needed, so tasks are loaded only to tell where a target that was asked for has its root. */
async function directoriesToReview(invocation: Invocation, session: Session): Promise<string[]> {
  const { tasks = [], targets = [] } = invocation.options;
  if (targets.length > 0)
    return (await loadInstances(invocation, session)).instances.map(({ root, name }) => stateDirectory(root, name));
  const all = localStateDirectories(session.checkout.top, await snapshotWorkingTree(session.store), STATE_FOLDER);
  const onReportBranch = await reportBranchOf(session);
  const names = tasks.length > 0 ? tasks : [onReportBranch?.name ?? []].flat();
  const directories = all.filter((directory) => names.length === 0 || names.includes(posix.basename(directory)));
  if (directories.length > 0) return directories;
  throw new UserError(
    `There is no state${names.length > 0 ? ` of ${names.join(", ")}` : ""} here. Run the task first, or check out its report branch.`,
  );
}

/** The instance whose report branch is checked out, under its own name or another, or detached. */
async function reportBranchOf({ checkout }: Session): Promise<ReturnType<typeof parseBranch>> {
  const current = await currentBranch(checkout);
  const atHead = await git(checkout, ["for-each-ref", "--points-at=HEAD", "--format=%(refname)"], { allow: [129] });
  const names = [current ?? "", checkout.config.get(`branch.${current}.merge`) ?? "", ...atHead.split("\n")];
  // After a fast-forward merge the report branch points at its base's HEAD as well.
  return names
    .map((name) => parseBranch(name.replace(/^refs\/(heads|remotes\/[^/]+)\//, "")))
    .find((named) => named && named.base !== current);
}

function candidatesOf(world: World, root: string, committed: readonly OpenFinding[]): Candidate[] {
  const merged = new Set(committed.flatMap(({ id, fix }) => (fix ? id : [])));
  const dismissals = [...world.units.values()].flatMap((entry) => entry.dismissals ?? []);
  return [
    ...findingsOf(world).map(
      (finding): Candidate => ({ finding, root, standing: merged.has(finding.id) ? "out of sight" : "under review" }),
    ),
    ...dismissals.map(({ finding }): Candidate => ({ finding, root, standing: "dismissed" })),
  ];
}

/** Nothing is done unless every reference is understood. */
function resolveAll({ verb }: Command, references: string[], opened: Opened[]): OpenFinding[] {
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
  { name, root, place, candidates }: Opened,
  command: Command,
  findings: OpenFinding[],
  result: ReviewResult,
): Promise<void> {
  const own = findings.filter((finding) => candidates.some((candidate) => candidate.finding === finding));
  if (own.length === 0) return;
  // An answer for another task may have changed the same files a moment ago.
  const session = new Review(await place.reread(), root, new Date());
  const answers = await session.carryOut(command, own);
  const step = await session.step();
  if (step) {
    await place.save([step]);
    if (!(await place.deliver()).applied.includes(step))
      throw new UserError("A file changed meanwhile, so nothing was done. Try again.");
  }
  result.answers.push(...answers.map((answer) => ({ task: name, ...answer })));
  result.files.push(...(step?.changes.map(({ path }) => path) ?? []));
}

import { hashData } from "../../core/hash.js";
import { fromRoot, fromTop } from "../../core/paths.js";
import type { ReviewedChange, Sighting } from "../../core/reviewed-change.js";
import type { TaskReport } from "../../core/run-result.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { InMemory } from "../../delivery/in-memory.js";
import { replacementsOf } from "../../delivery/pull-request/changed-words.js";
import { changedLines } from "../../diff/passages.js";
import type { Instance } from "../../instance/instance.js";
import { editsOf } from "../../review/suggestions/fix-splices.js";
import type { Found } from "../../review/suggestions/remarks.js";
import type { TaskJob } from "../../runtime/shared-resources.js";
import { entryOf, type World } from "../../state/world.js";
import type { Change } from "./read-change.js";

/** What one task has to say. */
export type TaskReview = {
  instance: Instance;
  report: TaskReport;
  found: Found[];
  /** False if a limit, a fault or the option `units` has left something undone. */
  isComplete: boolean;
  /** The files that it has finished all the same. */
  finished: string[];
};

export type TaskStart = {
  instance: Instance;
  world: World;
  /** From `findBreakage`, for a task that has looked everywhere. */
  breakage?: StoredFinding[];
  /** The commit that the last review judged, where that is to be spared. */
  reviewed?: string;
  /** The `fileKey` of each file that has been finished since. */
  finished?: readonly string[];
  /** The run was asked for only some units. */
  isNarrowed: boolean;
};

/** Under this name a review remembers how far a task has got. A task that has changed starts again. */
export function reviewKey({ name, root, version }: Instance): string {
  return hashData([name, root, version]);
}

/** The same for one file as it is now, where the task did not get through the whole change. */
export function fileKey(instance: Instance, { after }: Change, path: string): string {
  return hashData([reviewKey(instance), path, after.files.blob(path)]);
}

/** Runs one task on the change. Its fixes go through all the checks that they would at night, and stay in memory. */
export async function judgeChange(job: TaskJob, start: TaskStart, change: Change): Promise<TaskReview> {
  const { instance, world, breakage, reviewed } = start;
  const fileOf = ({ path, unit }: StoredFinding): string => fromTop(instance.root, path ?? unit);
  const broken = new Set(breakage?.map(({ id }) => id));
  const claimed = new Map<string, Sighting & { line?: number }>();

  const claims: ReviewedChange["claims"] = async (finding, sighting) => {
    const oldPath = change.changed.get(fileOf(finding));
    const isNewFile = change.changed.has(fileOf(finding)) && oldPath === undefined;
    const oldText = isNewFile ? "" : await change.before.files.textIfAny(oldPath ?? fileOf(finding));
    const line = firstChangedLine(oldText ?? "", sighting);
    if (line === undefined && !isNewFile && !broken.has(finding.id)) return false;
    if (!claimed.has(finding.id)) claimed.set(finding.id, { ...sighting, line: line ?? finding.line });
    return true;
  };
  // A file that was only renamed has no changed line.
  const edited = [...change.changed]
    .filter(([path, oldPath]) => change.after.files.blob(path) !== change.before.files.blob(oldPath ?? ""))
    .map(([path]) => path)
    .filter((path) => !start.finished?.includes(fileKey(instance, change, path)));
  const destination = new InMemory(async () => ({
    world,
    commit: change.after.commit,
    blocked: false,
    onlyIn: new Set([...edited, ...(breakage ?? []).map(fileOf)]),
    change: {
      since: reviewed ?? change.before.commit,
      takesUnchanged: breakage !== undefined,
      claims,
      hasClaimed: (id) => claimed.has(id),
    },
  }));
  await job.start(destination);

  const { report } = job;
  const { takesEdits, verifiesWith, unitsAreFiles } = instance.traits;
  const edits = (await editsOf(world.files, destination.applied, takesEdits)).map((edit) => ({
    ...edit,
    // Where tests decide, the same change in two places may be a name that has to change in both.
    repeatsStandAlone:
      takesEdits && verifiesWith === "nothing" && edit.findings.every((id) => claimed.get(id)?.isOneChangeEach),
  }));
  const changedWords = replacementsOf(destination.world);
  const found = report.findings.flatMap((finding): Found[] => {
    const { line, text } = claimed.get(finding.id) ?? {};
    if (text === undefined) return [];
    const path = fileOf(finding);
    const edit = finding.fix && edits.find((each) => each.path === path && each.findings.includes(finding.id));
    const fixWaits = entryOf(destination.world, finding.unit).unfinishedFix !== undefined;
    const told = { ...finding, line, detail: withoutOwnMerge(finding.detail, change) };
    return [{ task: instance, finding: told, path, text, edit, words: changedWords.get(finding.id), fixWaits }];
  });
  const isAllJudged = !report.failed && report.result.units.left === 0 && !start.isNarrowed;
  const isFinished = (path: string): boolean => {
    const { judged, failure, unfinishedFix } = entryOf(destination.world, fromRoot(instance.root, path) ?? "");
    return judged?.commit === change.after.commit && !failure && !unfinishedFix;
  };
  return {
    instance,
    report,
    found,
    isComplete: isAllJudged && !found.some(({ fixWaits }) => fixWaits),
    finished: unitsAreFiles && !breakage ? edited.filter(isFinished) : [],
  };
}

/** A task that reads history may name the commit that was judged, and our merge is one that no reader can look up. */
function withoutOwnMerge(text: string, { after, head }: Change): string {
  if (after.commit === head) return text;
  return text.replace(new RegExp(`\\b(commit )?${after.commit.slice(0, 7)}[0-9a-f]*`, "g"), "this pull request");
}

function firstChangedLine(oldText: string, { text, lines }: Sighting): number | undefined {
  const changed = changedLines(oldText, text);
  for (const [first, last] of lines) {
    // Where lines were only removed, the range ends before it starts, and only a quote across that gap meets it.
    const met = changed.find(([from, to]) => from <= last && first <= to);
    if (met) return Math.max(first, met[0]);
  }
  return undefined;
}

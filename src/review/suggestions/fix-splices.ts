import type { FilePatch } from "../../core/file-patch.js";
import type { Snapshot } from "../../core/snapshot.js";
import { claimantsOf, findingsBoundTo } from "../../diff/claims.js";
import { locateHunks, wordChangesOf } from "../../diff/patch.js";
import { shift } from "../../diff/spans.js";
import type { Splice } from "../../diff/splices.js";
import type { Step } from "../../state/step.js";

/** Changes to one file that passed a task's checks, and that have to be accepted together. */
export type CheckedEdit = {
  /** The ids of the findings that they fix. */
  findings: string[];
  path: string;
  /** The text that the splices were made for. */
  text: string;
  splices: Splice[];
};

/**
 * Takes a run's kept fixes apart. One that changes several files, or adds or removes one, is left out: no suggestion
 * can do that. `isPartable` is false for a task whose fixes are only checked whole.
 */
export async function editsOf(start: Snapshot, steps: readonly Step[], isPartable: boolean): Promise<CheckedEdit[]> {
  const edits: CheckedEdit[] = [];
  let files = start;
  for (const { changes, commit, units } of steps) {
    const before = files;
    files = files.with(changes);
    if (commit?.kind !== "fix") continue;
    const fix = units.flatMap(({ now }) => now?.fixes ?? []).find(({ id }) => id === commit.id);
    const [patch, another] = fix?.patches ?? [];
    if (!fix || !patch || another || patch.kind !== "edited" || patch.mode) continue;

    const text = await before.text(patch.path);
    const owned = ownedSplices(patch, text, await files.text(patch.path));
    for (const findings of groupsOf(patch, fix.findings, isPartable)) {
      const isWhole = findings.length === fix.findings.length;
      const own = owned.filter(({ owners }) => isWhole || owners.some((id) => findings.includes(id)));
      edits.push({ findings, path: patch.path, text, splices: own.map(({ splice }) => splice) });
    }
  }
  return edits;
}

/** The new words are read from the file, since a patch holds masks in the place of credentials. */
function ownedSplices(patch: FilePatch, before: string, after: string): { splice: Splice; owners: string[] }[] {
  return locateHunks(patch, before).flatMap((located) =>
    wordChangesOf(located.hunk).map((change) => {
      const { start, end } = shift(change.after, located.after.start);
      const splice = { ...shift(change.before, located.before.start), text: after.slice(start, end) };
      return { splice, owners: claimantsOf(located.hunk, change) };
    }),
  );
}

function groupsOf(patch: FilePatch, findings: string[], isPartable: boolean): string[][] {
  const groups: string[][] = [];
  const grouped = new Set<string>();
  for (const id of findings) {
    if (grouped.has(id)) continue;
    const bound = isPartable ? findingsBoundTo([patch], id) : undefined;
    if (!bound) return [findings];
    groups.push(findings.filter((each) => bound.has(each)));
    for (const each of bound) grouped.add(each);
  }
  return groups;
}

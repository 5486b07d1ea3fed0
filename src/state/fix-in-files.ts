import type { FilePatch } from "../core/file-patch.js";
import type { Snapshot } from "../core/snapshot.js";
import { ownersOf } from "../diff/claims.js";
import { unmaskPatches } from "../diff/mask-patches.js";
import { invert } from "../diff/patch.js";
import { type TakenBack, takeBackPatches } from "../diff/take-back.js";
import type { Entry, FixRecord } from "./entry.js";

// Whether a recorded fix is still in the files.

/** Whether the files are exactly as a fix left them. */
export function isIntact(patches: readonly FilePatch[], files: Snapshot): boolean {
  return patches.every(({ path, blob }) => files.blob(path) === (blob ?? null));
}

export type FixChanges = Pick<FixRecord, "patches" | "formerFindings">;

/** Takes back what is left of a fix, or `only` these findings' part of that. */
export function takeBackFix(files: Snapshot, fix: FixChanges, only?: readonly string[]): Promise<TakenBack> {
  return takeBackPatches(files, fix.patches, { only, except: fix.formerFindings });
}

/** Whether these files have what a fix changed for a finding, as the base does once a person has made the same change. */
export async function hasFix(files: Snapshot, { patches }: FixRecord, id: string): Promise<boolean> {
  const canBeParted = ownersOf(patches)?.has(id);
  const without = await takeBackPatches(files, patches, canBeParted ? { only: [id] } : {});
  if (without.files.differences(files).length === 0) return false;
  if (canBeParted) return true;
  // Taking it back would change something. The whole of it is there only if making it again would not.
  const again = await takeBackPatches(files, (await unmaskPatches(patches, files)).map(invert));
  return again.clashes.length === 0 && again.files.differences(files).length === 0;
}

/** The files without these fixes, which are given oldest first. What a later change is in the way of stays. */
export async function withoutFixes(files: Snapshot, fixes: readonly FixRecord[]): Promise<Snapshot> {
  let result = files;
  for (const fix of fixes.toReversed()) {
    const parts = ownersOf(fix.patches) ? fix.findings.map((id) => [id]) : [undefined];
    for (const only of parts) result = (await takeBackFix(result, fix, only)).files;
  }
  return result;
}

/** The ids of the findings whose fix is no longer in the files: taking it back would change nothing. */
export async function findUndoneFixes({ fixes = [] }: Pick<Entry, "fixes">, files: Snapshot): Promise<Set<string>> {
  const undone = new Set<string>();
  for (const fix of fixes) {
    if (isIntact(fix.patches, files)) continue;
    const owners = ownersOf(fix.patches);
    for (const id of fix.findings) {
      const result = await takeBackFix(files, fix, owners?.has(id) ? [id] : undefined);
      if (result.clashes.length === 0 && result.files.differences(files).length === 0) undone.add(id);
    }
  }
  return undone;
}

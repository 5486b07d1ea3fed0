import type { StoredFinding } from "../../core/stored-finding.js";
import { withExactClaims } from "../../diff/claims.js";
import { maskPatches } from "../../diff/mask-patches.js";
import { makePatches } from "../../diff/patch.js";
import { applySplices, conflict, type Splice } from "../../diff/splices.js";
import { whyItTouchesCredential } from "../../engine/checks/credentials.js";
import { apply } from "../../state/apply.js";
import { proposedEdits } from "../../state/edit-history.js";
import type { Entry, FixRecord } from "../../state/entry.js";
import { fixedFindings } from "../../state/entry.js";
import { maskChanges } from "../../state/mask-changes.js";
import { needsOf, type Step, unitUpdate } from "../../state/step.js";
import { restoreFix } from "../../state/transitions/restore-fix.js";
import { entryOf, fixesOf, type State, type World } from "../../state/world.js";
import { placeAgain } from "./place-again.js";

/** A fix that the base has come to conflict with. `earlier` is its unit's entry from before it was dropped. */
type Dropped = { key: string; fix: FixRecord; earlier: Entry };

/** The steps that make those edits of `shown` again which were dropped on the way to `start`. */
export async function editAgain(start: World, shown: State): Promise<Step[]> {
  // What `verify` has passed is the old text, and no command runs here.
  if (start.memory.settings?.verified !== false) return [];
  const steps: Step[] = [];
  let world = start;
  for (const { key, fix } of fixesOf(shown)) {
    const step = await stepFor(world, { key, fix, earlier: entryOf(shown, key) });
    if (!step) continue;
    steps.push(step);
    world = apply(world, [step]).world;
  }
  return steps;
}

async function stepFor(world: World, dropped: Dropped): Promise<Step | undefined> {
  const { key, fix, earlier } = dropped;
  const [patch, another] = fix.patches;
  if (!patch || another) return undefined;
  const made: (Splice & { findings: string[] })[] = [];
  const fixed: StoredFinding[] = [];
  for (const finding of findingsToFixAgain(entryOf(world, key), dropped)) {
    const splices = await placeAgain(world.files, patch, finding);
    if (splices.length === 0 || splices.some((splice) => made.some((other) => conflict(splice, other)))) continue;
    made.push(...splices.map((splice) => ({ ...splice, findings: [finding.id] })));
    fixed.push(finding);
  }
  if (fixed.length === 0) return undefined;

  const text = (await world.files.textIfAny(patch.path)) ?? "";
  const content = applySplices(text, made);
  if (await whyItTouchesCredential(patch.path, text, content)) return undefined;
  const changes = [{ path: patch.path, content }];
  const after = world.files.with(changes);
  const patches = (await makePatches(world.files, after)).map((each) => withExactClaims(each, text, made));
  const findings = fixed.map(({ id }) => id);
  const byModel = (earlier.editHistory ?? []).some((edit) => edit.byModel && findings.includes(edit.findings[0] ?? ""));
  const edits = await proposedEdits(patches, world.files, after, { findings, byModel });
  const record = { ...fix, findings, formerFindings: undefined, patches: await maskPatches(patches, world.files) };
  const entry = restoreFix(entryOf(world, key), earlier, record, edits);
  return {
    changes: await maskChanges(changes, world.files),
    needs: needsOf(world.files, [patch.path]),
    units: [unitUpdate(world, key, entry)],
    commit: { kind: "fix", id: fix.id, unit: key, rules: [...new Set(fixed.map(({ ruleId }) => ruleId))].sort() },
  };
}

/** A proof that names a command would no longer be true, so that fix is left to a run. */
function findingsToFixAgain({ toFixAgain = [], findings = [] }: Entry, { fix, earlier }: Dropped): StoredFinding[] {
  const isWanted = (id: string): boolean => toFixAgain.includes(id) && findings.some((each) => each.id === id);
  return fixedFindings(earlier).filter(
    (finding) => fix.findings.includes(finding.id) && isWanted(finding.id) && !finding.fix?.proof?.command,
  );
}

import { posix } from "node:path";
import type { Unit } from "../../api/task.js";
import { matcher } from "../../core/globs.js";
import { hashData } from "../../core/hash.js";
import { ancestors, fromRoot, isHidden } from "../../core/paths.js";
import type { Redact } from "../../core/redact.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { unmaskPatches } from "../../diff/mask-patches.js";
import { diffHash, makePatches } from "../../diff/patch.js";
import { whyTooLarge } from "../../instance/fix-size.js";
import type { Instance } from "../../instance/instance.js";
import { isBookkeeping, whyNotWritable } from "../../instance/writable-paths.js";
import { MutableWorld } from "../../state/apply.js";
import type { Decision, Entry } from "../../state/entry.js";
import { fingerprintOf } from "../../state/finding-identity.js";
import type { Step } from "../../state/step.js";
import { isFromReviewer } from "../../state/step.js";
import type { World } from "../../state/world.js";
import { entryOf } from "../../state/world.js";

export type Validated = { kind: "valid"; world: World; applied: Step[] } | { kind: "refused"; reason: string };

/** What an outcome is held to. */
export type OutcomeRules = {
  instance: Instance;
  redact: Redact;
  /** The globs to which a unit's fix is held besides `writes`, if any. */
  writesOf(key: string): string[] | undefined;
};

/** The unit entries and the files that a step replaced, and the files that it left. */
type Applied = { step: Step; entriesBefore: Entry[]; filesBefore: Snapshot; filesAfter: Snapshot };

/**
 * Checks an outcome with no hook and no model. The job that wrote it ran a model's code, so it may be forged. Stale steps
 * cannot be checked, and are dropped here so that none can come to apply later.
 */
export async function validateOutcome(rules: OutcomeRules, start: World, steps: readonly Step[]): Promise<Validated> {
  const { instance, redact } = rules;
  const world = new MutableWorld(start);
  const applied: Step[] = [];
  for (const [index, step] of steps.entries()) {
    const filesBefore = world.files;
    const entriesBefore = step.units.map(({ key }) => entryOf(world, key));
    let reason = whyStateIsWrong(instance, step, redact) ?? whyChangesAreWrong(rules, step);
    if (!reason && world.tryApply(step)) {
      const effect = { step, entriesBefore, filesBefore, filesAfter: world.files };
      reason = whyDecisionsAreWrong(effect) ?? (await whyNotAFix(instance, effect));
      applied.push(step);
    }
    if (reason) return { kind: "refused", reason: `Step ${index + 1} is not one that a run makes. ${reason}` };
  }
  return { kind: "valid", world, applied };
}

function whyStateIsWrong(instance: Instance, step: Step, redact: Redact): string | undefined {
  const { units, commit } = step;
  if (isFromReviewer(step) || commit?.kind === "take-back") return "It claims to be a reviewer's command.";
  if (new Set(units.map(({ key }) => key)).size < units.length) return "It names a unit twice.";
  const text = JSON.stringify(step);
  if (redact(text) !== text) return "It holds one of this run's secrets.";
  for (const { key, now } of units) {
    const isForeign = ({ unit, ruleId, discriminator, fingerprint }: StoredFinding): boolean =>
      unit !== key || fingerprint !== fingerprintOf(instance.name, key, ruleId, discriminator);
    const findings = [...(now?.findings ?? []), ...(now?.waiting?.findings ?? [])];
    if (findings.some(isForeign) || now?.decisions?.some(({ unit }) => unit !== key)) {
      return `It files another unit's state under ${key}.`;
    }
  }
  return undefined;
}

function whyChangesAreWrong({ instance, writesOf }: OutcomeRules, step: Step): string | undefined {
  const { changes, needs, commit } = step;
  if (changes.length === 0) return commit && "It is a fix that changes nothing.";
  if (!commit || commit.kind === "take-back") return "It changes files, but is no fix.";
  const paths = changes.map(({ path }) => path);
  const odd = paths.find((path) => !isPlainPath(path) || isHidden(path));
  if (odd !== undefined) return `It changed ${odd}, which is protected or no plain path.`;
  const unstated = paths.find((path) => !Object.hasOwn(needs, path));
  if (unstated) return `It changed ${unstated} without saying which text it started from.`;
  const fixed = paths.filter((path) => !isBookkeeping(instance, path));
  if (commit.kind === "bookkeeping" && fixed.length > 0) return `It changed ${fixed[0]}, which is no bookkeeping.`;
  const unit = { ...unitOf(instance, step, commit.unit), overrides: { writes: writesOf(commit.unit) } };
  return whyNotWritable(instance, unit, fixed);
}

function isPlainPath(path: string): boolean {
  return posix.normalize(`/${path}`) === `/${path}` && !/[\\\0]|\/$/.test(path);
}

/** With no `scope` to call, only the step says which file a custom unit lies in. That is believed only within `include`. */
function unitOf({ traits, include, exclude }: Instance, { units }: Step, key: string): Unit {
  const path = traits.unitsAreFiles ? key : units.find((unit) => unit.key === key)?.now?.findings?.[0]?.path;
  return { key, path: path !== undefined && matcher(include, exclude)(path) ? path : undefined };
}

/** A run may only fill in a decision's hash, move that along with its own fix, or move the decision to a renamed unit. */
function whyDecisionsAreWrong({ step, entriesBefore }: Applied): string | undefined {
  const before = entriesBefore.flatMap(({ decisions = [] }) => decisions);
  const after = step.units.flatMap(({ now }) => now?.decisions ?? []);
  const changesFiles = step.changes.length > 0;
  const isKept = (old: Decision): boolean => {
    const now = after.find(({ file }) => file === old.file);
    if (!now || hashData({ ...now, unit: old.unit, fragment: old.fragment }) !== hashData(old)) return false;
    const sameHash = now.fragment === old.fragment;
    if (now.unit !== old.unit) return sameHash && !changesFiles;
    return sameHash || (now.fragment !== undefined && (!old.fragment || changesFiles));
  };
  return after.length === before.length && before.every(isKept)
    ? undefined
    : "It adds, removes or rewrites a decision.";
}

async function whyNotAFix(instance: Instance, applied: Applied): Promise<string | undefined> {
  const { step, entriesBefore, filesBefore, filesAfter } = applied;
  for (const { path, content } of step.changes) {
    const wasTextOrMissing = !filesBefore.kind(path) || (await filesBefore.textIfAny(path)) !== undefined;
    const liesBelowFile = ancestors(path).some((each) => filesAfter.entry(each));
    if (!wasTextOrMissing || content?.includes("\0") || liesBelowFile) {
      return `It changed ${fromRoot(instance.root, path)}, which is not a regular text file.`;
    }
  }
  // Taking a fix back writes what its patches say, so a new fix's patches have to be those of the step's own changes.
  const patches = await makePatches(filesBefore, filesAfter);
  const earlier = new Set(entriesBefore.flatMap(({ fixes = [] }) => fixes.map((fix) => hashData(fix.patches))));
  for (const fix of step.units.flatMap(({ now }) => now?.fixes ?? [])) {
    if (earlier.has(hashData(fix.patches))) continue;
    const recorded = await unmaskPatches(fix.patches, filesBefore);
    if (diffHash(recorded) !== diffHash(patches)) return "It records a patch that is not its own change.";
  }
  const ofFix = patches.filter(({ path }) => !isBookkeeping(instance, path));
  return whyTooLarge(instance, ofFix);
}

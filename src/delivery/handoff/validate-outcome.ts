import { posix } from "node:path";
import type { Unit } from "../../api/task.js";
import { matcher } from "../../core/globs.js";
import { hashData } from "../../core/hash.js";
import { ancestors, fromRoot, isHidden } from "../../core/paths.js";
import type { Redact } from "../../core/redact.js";
import type { Snapshot } from "../../core/snapshot.js";
import { diffHash, makePatches } from "../../diff/patch.js";
import { whyTooLarge } from "../../instance/fix-size.js";
import type { Instance } from "../../instance/instance.js";
import { whyNotWritable } from "../../instance/writable-paths.js";
import type { Decision, Entry, FixRecord } from "../../state/entry.js";
import { fingerprintOf } from "../../state/finding-identity.js";
import { MutableWorld, type Step, type World } from "../../state/world.js";

/**
 * Checks an outcome, which a job that ran a model's code may have forged, with no hook and no model. Gives the reason
 * to refuse it, or the steps that apply. Stale steps are dropped here, so that none can come alive later unchecked.
 */
export async function audit(
  instance: Instance,
  start: World,
  steps: readonly Step[],
  redact: Redact,
): Promise<{ world: World; applied: Step[] } | string> {
  const world = new MutableWorld(start);
  const applied: Step[] = [];
  for (const [index, step] of steps.entries()) {
    const [files, entries] = [world.files, step.units.map(({ key }) => world.units.get(key) ?? {})];
    let reason = whyMalformed(instance, step, redact);
    if (!reason && world.tryApply(step)) {
      reason = changesDecisions(entries, step) ?? (await whyNotAFix(instance, step, entries, files, world.files));
      applied.push(step);
    }
    if (reason) return `Step ${index + 1} is not one that a run makes. ${reason}`;
  }
  return { world, applied };
}

/** What is wrong whatever the files and the state are. */
function whyMalformed(instance: Instance, step: Step, redact: Redact): string | undefined {
  const { changes, needs, units, commit } = step;
  if (step.comment || commit?.kind === "take-back") return "It claims to be a reviewer's command.";
  if (new Set(units.map(({ key }) => key)).size < units.length) return "It names a unit twice.";
  const text = JSON.stringify(step);
  if (redact(text) !== text) return "It holds one of this run's secrets.";
  for (const { key, now } of units) {
    const foreign = now?.findings?.find(
      ({ unit, ruleId, discriminator, fingerprint }) =>
        unit !== key || fingerprint !== fingerprintOf(instance.name, key, ruleId, discriminator),
    );
    if (foreign || now?.decisions?.some(({ unit }) => unit !== key))
      return `It files another unit's state under ${key}.`;
  }
  if (changes.length === 0) return commit && "It is a fix that changes nothing.";
  if (!commit) return "It changes files, but is no fix.";
  const paths = changes.map(({ path }) => path);
  const odd = paths.find(
    (path) => posix.normalize(`/${path}`) !== `/${path}` || /[\\\0]|\/$/.test(path) || isHidden(path),
  );
  if (odd !== undefined) return `It changed ${odd}, which is protected or no plain path.`;
  const unstated = paths.find((path) => !Object.hasOwn(needs, path));
  if (unstated) return `It changed ${unstated} without saying which text it started from.`;
  const fixed = paths.filter((path) => !isBookkeeping(instance, path));
  if (commit.kind === "bookkeeping" && fixed.length > 0) return `It changed ${fixed[0]}, which is no bookkeeping.`;
  return whyNotWritable(instance, unitOf(instance, step, commit.unit), fixed);
}

function isBookkeeping({ root, bookkeeping }: Instance, path: string): boolean {
  return matcher(bookkeeping)(fromRoot(root, path) ?? "\0");
}

/** The step's own word on its unit's file counts only within `include`. */
function unitOf({ hooks, include, exclude }: Instance, { units }: Step, key: string): Unit {
  const path = hooks.scope ? units.find((unit) => unit.key === key)?.now?.findings?.[0]?.path : key;
  return { key, path: path !== undefined && matcher(include, exclude)(path) ? path : undefined };
}

/** A run may pin a decision, carry it across its own fix, or follow a rename. */
function changesDecisions(before: readonly Entry[], { units, changes }: Step): string | undefined {
  const [old, now] = [before, units.map((unit) => unit.now)].map((entries) =>
    entries.flatMap((entry) => entry?.decisions ?? []),
  ) as [Decision[], Decision[]];
  const allowed = (was: Decision): boolean => {
    const is = now.find(({ file }) => file === was.file);
    if (!is || hashData({ ...is, unit: was.unit, fragment: was.fragment }) !== hashData(was)) return false;
    if (is.unit !== was.unit) return changes.length === 0 && is.fragment === was.fragment;
    return is.fragment === was.fragment || (is.fragment !== undefined && (!was.fragment || changes.length > 0));
  };
  return now.length === old.length && old.every(allowed) ? undefined : "It adds, removes or rewrites a decision.";
}

/** Taking a fix back writes what its patches say, so they have to be those of the step's own changes. */
async function whyNotAFix(
  instance: Instance,
  { units, changes }: Step,
  entries: readonly Entry[],
  before: Snapshot,
  after: Snapshot,
): Promise<string | undefined> {
  for (const { path, content } of changes) {
    const regular = before.kind(path) ? (await before.textIfAny(path)) !== undefined : true;
    if (!regular || content?.includes("\0") || ancestors(path).some((each) => after.entry(each))) {
      return `It changed ${fromRoot(instance.root, path)}, which is not a regular text file.`;
    }
  }
  const patches = await makePatches(before, after);
  const known = new Set(entries.flatMap(({ fixes = [] }) => fixes.map((fix) => hashData(fix.patches))));
  const forged = (fix: FixRecord): boolean =>
    !known.has(hashData(fix.patches)) && diffHash(fix.patches) !== diffHash(patches);
  if (units.some(({ now }) => now?.fixes?.some(forged))) return "It records a patch that is not its own change.";
  return whyTooLarge(
    instance,
    patches.filter(({ path }) => !isBookkeeping(instance, path)),
  );
}

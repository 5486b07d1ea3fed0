import pLimit from "p-limit";
import type { Unit } from "../../api/task.js";
import { describeProblems, UserError } from "../../core/errors.js";
import { matcher } from "../../core/globs.js";
import { hashData } from "../../core/hash.js";
import { redactData } from "../../core/redact.js";
import { plural } from "../../core/text.js";
import { progressSchema } from "../../state/format/schemas.js";
import { type State, type Step, tidy } from "../../state/world.js";
import type { Run } from "../run.js";
import type { DueUnit } from "../schedule/queue.js";
import { upkeep } from "./reconcile.js";
import type { Shard } from "./shards.js";
import { inShard } from "./shards.js";
import { once } from "./units.js";
import { fromCursor, isSkipped, waitsUntil, whyDue } from "./why-due.js";

export type Selection = {
  /** Globs of which a unit's key or path must match one. Empty for all. */
  units: string[];
  /** Only the units in these files, from the top of the repository. */
  onlyIn?: ReadonlySet<string>;
  shard?: Shard;
  /** The open pull request is full, so only units that have findings are taken. */
  onlyWithFindings: boolean;
  dryRun: boolean;
};

/** `chores` are accepted already, and have only to be saved, which an `idle` run need not do. */
export type Survey = { chores: Step[]; due: DueUnit[]; notes: string[]; idle: boolean };

/** Brings the state in line with the units in scope, and says which are due. */
export async function survey(run: Run, selection: Selection): Promise<Survey> {
  const hashes = await hashAll(run);
  // Every turn of such a task changes the same bookkeeping, so a second shard's work would all be stale.
  const mine = run.services.instance.hooks.conclude
    ? (): boolean => (selection.shard?.index ?? 1) === 1
    : (key: string): boolean => inShard(key, selection.shard);
  const steps = [...(await upkeep(run.world, run.scope, hashes, run.today)), ...(await progressSteps(run))];
  const chores = steps.filter(({ units }) => mine(units.at(-1)?.key ?? ""));
  const canWait = chores.every((step) => onlyForgetsTraces(run.world, step));
  for (const step of chores) run.accept(step);
  const selected = await selectDue(run, hashes, selection, mine);
  return { ...selected, chores, idle: canWait && selected.due.length === 0 };
}

/** That follows the merge of a fix whose unit is gone, and a merge alone is no reason to write. */
function onlyForgetsTraces(state: State, { units }: Step): boolean {
  const same = ({ key, now }: Step["units"][number]): boolean =>
    hashData(tidy({ ...state.units.get(key), traces: undefined })) === hashData(now);
  return units.length > 0 && units.every(same);
}

async function hashAll({ scope, world, services }: Run): Promise<Map<string, string>> {
  const hashes = new Map<string, string>();
  if (scope.hashing === "blob") for (const unit of scope.units) hashes.set(unit.key, scope.blobHash(unit, world.files));
  else {
    await pLimit(services.instance.concurrency).map(scope.units, async (unit) => {
      hashes.set(unit.key, (await scope.hashOf(unit, world.files)).hash);
    });
  }
  return hashes;
}

async function progressSteps({ hooks, world, services }: Run): Promise<Step[]> {
  const listed = services.instance.hooks.progress ? await once(hooks, "progress", world.files, {}) : [];
  const parsed = progressSchema.safeParse(listed);
  if (!parsed.success) {
    throw new UserError(
      `progress must return items as { key, title, done, after? }: ${describeProblems(parsed.error)}.`,
    );
  }
  const progress = redactData(parsed.data, services.redact);
  return hashData(progress) === hashData(world.memory.progress ?? [])
    ? []
    : [{ changes: [], needs: {}, units: [], progress }];
}

async function selectDue(
  { world, today, scope, hooks, services }: Run,
  hashes: ReadonlyMap<string, string>,
  { units: globs, onlyIn }: Selection,
  mine: (key: string) => boolean,
): Promise<Pick<Survey, "due" | "notes">> {
  const matches = matcher(globs);
  const named = ({ key, path = key }: Unit): boolean => globs.includes(key) || matches(key) || matches(path);
  const units = globs.length > 0 ? scope.units.filter(named) : scope.units;
  const notes: string[] = [];
  if (scope.units.length === 0 && !world.memory.progress) notes.push("No unit is in scope.");
  else if (units.length === 0 && globs.length > 0) notes.push(`No unit matches ${globs.join(", ")}.`);
  const due: DueUnit[] = [];
  let waiting = 0;
  for (const unit of units) {
    const { key } = unit;
    const [hash = "", entry] = [hashes.get(key), world.units.get(key)];
    if (!mine(key) || (onlyIn && !onlyIn.has(scope.fileOf(unit) ?? ""))) continue;
    if (entry?.failure && waitsUntil(hash, entry, today)) {
      waiting++;
      continue;
    }
    if (entry && isSkipped(hash, entry, today)) continue;
    let reason = whyDue(hash, entry, today);
    if (reason === "evidence" && (await hooks.answers.isUnchanged(world.files, entry?.evidence ?? {})))
      reason = undefined;
    if (entry?.unfixed && (!reason || (reason === "redo" && entry.baseline === hash))) reason = "unfinished fix";
    if (entry?.reportedOnly && entry.findings && services.instance.writes.length > 0) reason ??= "task changed";
    if (reason) due.push({ key, unit, reason });
  }
  if (waiting > 0) {
    notes.push(`${plural(waiting, "unit")} failed more than once, and will be tried again after a wait or a change.`);
  }
  return { due: fromCursor(due, world.memory.cursor), notes };
}

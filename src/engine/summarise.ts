import { compare } from "../core/hash.js";
import type { TaskResult, UnitEnding } from "../core/run-result.js";
import { grouped } from "../core/text.js";
import { findingsOf, type State } from "../state/world.js";
import type { Run } from "./run.js";

/** How a unit's last turn of this run ended. */
export type Tally = {
  ending: UnitEnding;
  paid: boolean;
  /** How many findings decisions or dismissals hid. */
  hidden: number;
  turns: number;
  again?: "now" | "last";
};

export type Figures = Pick<TaskResult, "units" | "findings" | "problems" | "notes"> & { discarded: number };

/** `due` are the keys of every unit that was due at some time in the run. */
export function summarise(
  run: Run,
  start: State,
  due: ReadonlySet<string>,
  tallies: ReadonlyMap<string, Tally>,
): Figures {
  const left = [...tallies.keys()].filter((key) => !run.scope.find(key)).length;
  const inScope = run.scope.units.length + left;
  const units = { inScope, changed: due.size, judged: 0, failed: 0, skipped: 0, left: due.size };
  const problems: string[] = [];
  const notes: string[] = [];
  let [rejected, discarded] = [0, 0];
  for (const key of [...tallies.keys()].sort()) {
    const { ending, hidden } = tallies.get(key) as Tally;
    if (ending.kind === "left") continue;
    units[ending.kind]++;
    units.left--;
    rejected += hidden;
    if (ending.kind === "failed") problems.push(`${key} failed: ${ending.reason}`);
    else if (ending.kind === "skipped") notes.push(`${key} was skipped: ${ending.reason}.`);
    else if (ending.discarded) discarded++;
  }
  const [before, after] = [findingsOf(start), findingsOf(run.world)];
  const [old, now] = [new Map(before.map((finding) => [finding.id, finding])), new Set(after.map(({ id }) => id))];
  const again = after.filter(
    ({ id, unit, fix }) => old.has(id) && run.judgedAt.has(unit) && !(fix && old.get(id)?.fix),
  );
  const findings = {
    new: after.filter(({ id }) => !old.has(id)).length,
    alreadyOpen: again.length,
    rejected,
    resolved: before.filter(({ id }) => !now.has(id)).length,
    open: after.filter(({ fix }) => !fix).length,
  };
  return { units, findings, discarded, problems, notes: [...uncheckedNote(run), ...notes] };
}

/** From the state and not from this run's turns, so that "none open" on a quiet night claims no more than it should. */
function uncheckedNote({ world, prepared }: Run): string[] {
  const totals = new Map(Object.entries(prepared.unchecked));
  for (const { unchecked } of world.units.values()) {
    if (!unchecked) continue;
    for (const [what, count] of Object.entries(unchecked)) totals.set(what, (totals.get(what) ?? 0) + count);
  }
  const parts = [...totals]
    .sort(([a, countOfA], [b, countOfB]) => countOfB - countOfA || compare(a, b))
    .map(([what, count]) => `${what} (${grouped(count)})`);
  return parts.length > 0 ? [`Not checked: ${parts.join("; ")}.`] : [];
}

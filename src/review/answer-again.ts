import type { StoredFinding } from "../core/stored-finding.js";
import type { Step } from "../state/step.js";
import type { World } from "../state/world.js";
import type { Command } from "./command.js";
import { UnitHashes } from "./unit-hashes.js";

/** What is left of our first answer to a comment. If its step has only gone stale, `steps` are that and all later ones. */
export type EarlierAnswer = { reply: string; steps: readonly Step[] };

export function earlierAnswer(commentId: string, reply: string, journal: readonly Step[]): EarlierAnswer {
  const at = journal.findLastIndex((step) => step.comment?.id === commentId);
  return { reply, steps: at === -1 ? [] : journal.slice(at) };
}

/**
 * A comment is carried out again where the state has forgotten it. It then covers only what its author could see: no
 * finding that came later, and no text that has changed since it was dismissed. A redo that a run has done is not
 * paid for again.
 */
export function coveredAgain(
  { command, findings }: { command: Command; findings: readonly StoredFinding[] },
  { reply, steps }: EarlierAnswer,
  world: World,
  root: string,
): StoredFinding[] {
  const seen = findings.filter(({ id }) => reply.includes(id));
  if (command.verb === "redo") return seen.filter(({ unit }) => isStillDue(unit, steps));
  const hashes = new UnitHashes(world, root);
  const dismissals = steps[0]?.units.flatMap(({ now }) => now?.dismissals ?? []) ?? [];
  const hasEnded = (finding: StoredFinding): boolean => {
    const then = dismissals.find((each) => each.finding.id === finding.id)?.fragment;
    const now = hashes.ofFile(finding.unit, world.files);
    return !finding.fix && then !== undefined && now !== undefined && then !== now;
  };
  return seen.filter((finding) => !hasEnded(finding));
}

function isStillDue(unit: string, steps: readonly Step[]): boolean {
  return steps.flatMap(({ units }) => units).findLast(({ key }) => key === unit)?.now?.dueAgain !== undefined;
}

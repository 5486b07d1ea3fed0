import type { StoredFinding } from "../core/stored-finding.js";
import type { Step } from "../state/step.js";
import type { World } from "../state/world.js";
import type { Command } from "./command.js";
import { UnitHashes } from "./unit-hashes.js";

/** What is left of our first answer to a comment: the reply, and its step if that has only gone stale. */
export type EarlierAnswer = { reply: string; step?: Step };

/**
 * A comment is carried out again where the state has forgotten it. It then covers only what its author could see: no
 * finding that came later, and no text that has changed since it was dismissed. A redo is not paid for again.
 */
export function coveredAgain(
  { command, findings }: { command: Command; findings: readonly StoredFinding[] },
  { reply, step }: EarlierAnswer,
  world: World,
  root: string,
): StoredFinding[] {
  if (command.verb === "redo") return [];
  const hashes = new UnitHashes(world, root);
  const dismissals = step?.units.flatMap(({ now }) => now?.dismissals ?? []) ?? [];
  const hasEnded = (finding: StoredFinding): boolean => {
    const then = dismissals.find((each) => each.finding.id === finding.id)?.fragment;
    const now = hashes.ofFile(finding.unit, world.files);
    return !finding.fix && then !== undefined && now !== undefined && then !== now;
  };
  return findings.filter((finding) => reply.includes(finding.id) && !hasEnded(finding));
}

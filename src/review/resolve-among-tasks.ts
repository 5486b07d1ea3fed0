import { UserError } from "../core/errors.js";
import type { StoredFinding } from "../core/stored-finding.js";
import type { MuteScope } from "../state/mutes.js";
import { waitingFindingsOf } from "../state/waiting.js";
import type { World } from "../state/world.js";
import type { Command } from "./command.js";
import { readMuteScope } from "./mute-scope.js";
import type { Candidate, Resolved } from "./resolve-finding.js";
import { bareReference, looksLikeId, resolveReference, resolveTogether } from "./resolve-finding.js";

// On the command line, unlike in a comment, a command could be about any of the repository's tasks.

const TOO_MANY_WORDS = "mute takes a rule, a glob, or a rule and a glob that matches a file. Put the glob in quotes.";

/** One instance's state, with the findings that a command could mean. */
export type TaskState = { name: string; root: string; world: World; candidates: Candidate[] };

export function findingsIn({ candidates, world }: TaskState): StoredFinding[] {
  return [...candidates.map(({ finding }) => finding), ...waitingFindingsOf(world)];
}

/** Nothing is done unless every reference is understood. */
export function resolveAll({ verb }: Command, references: string[], opened: TaskState[]): StoredFinding[] {
  const candidates = opened.flatMap((each) => each.candidates);
  const words = references.flatMap((reference) => {
    const parts = reference.split(/[,\s]+/).filter(Boolean);
    return parts.length > 0 && parts.every(looksLikeId) ? parts : reference;
  });
  const states = opened.map(({ world }) => world);
  const resolve = (word: string): Resolved => {
    const resolved = resolveReference(verb, word, candidates, states);
    if ("problem" in resolved || bareReference(word) === "all") return resolved;
    const meant = new Set(resolved.findings);
    const tasks = opened.filter((each) => findingsIn(each).some((finding) => meant.has(finding)));
    return tasks.length > 1 ? { problem: `${word} has findings of ${chooseAmong(tasks)}` } : resolved;
  };
  return resolveTogether(words, resolve, candidates).flatMap((resolved) => {
    if ("problem" in resolved) throw new UserError(resolved.problem);
    return resolved.findings;
  });
}

/** A mute is one task's decision, so the words have to fit exactly one. */
export function resolveMute<Task extends TaskState>(words: string[], opened: Task[]): Task & { scope: MuteScope } {
  const problems: { problem: string; used: number }[] = [];
  const [meant, ...others] = opened.flatMap((each) => {
    const read = readMuteScope(words, each.world, each.root);
    if ("problem" in read) problems.push(read);
    else if (read.used === words.length) return [{ ...each, scope: read.scope }];
    else problems.push({ problem: TOO_MANY_WORDS, used: read.used });
    return [];
  });
  // The task that understood the most words is the one that was meant. Of equals, the longest answer has a suggestion.
  const [best] = problems.toSorted((a, b) => b.used - a.used || b.problem.length - a.problem.length);
  if (!meant) throw new UserError(best?.problem ?? "");
  if (others.length > 0) throw new UserError(`${words.join(" ")} fits ${chooseAmong([meant, ...others])}`);
  return meant;
}

function chooseAmong(tasks: readonly TaskState[]): string {
  return `${tasks.map(({ name }) => name).join(" and ")}. Choose with --task or --target.`;
}

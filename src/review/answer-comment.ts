import type { OpenFinding } from "../core/open-finding.js";
import { fromTop } from "../core/paths.js";
import type { BranchNames } from "../delivery/branch/branch-names.js";
import type { ForgeContext } from "../delivery/forge-context.js";
import { pathsOf } from "../diff/patch.js";
import { filesAt } from "../git/read-history.js";
import type { Comment, PullRequest } from "../github/forge.js";
import { code, linkTarget, prose } from "../report/escape.js";
import { marker } from "../report/pull-request-body.js";
import type { Entry } from "../state/entry.js";
import { findingsOf, type State, type Step, type World } from "../state/world.js";
import { type Command, Review } from "./carry-out.js";
import { findingOnLine } from "./finding-on-line.js";
import { splitArguments, type Typed } from "./parse-comment.js";
import { hasFix } from "./plan-take-back.js";
import { type Candidate, looksLikeId, type Resolved, resolveReference } from "./resolve-finding.js";

const ANSWERS_SHOWN = 40;

export const HELP = `Start a line of a new comment with one of these. A file's path or \`all\` works in place of an id.

- \`/reject <id> <reason>\`: it is wrong, and must not return while its text stands.
- \`/dismiss <id>\`: not now.
- \`/redo <id> <note>\`: right finding, wrong fix.`;

/** `shown` is the state that reviewers can see. A run may have added to it since they wrote. */
export type Thread = {
  site: ForgeContext;
  names: BranchNames;
  pullRequest: PullRequest;
  base: string;
  baseState: State;
  shown: State;
};

/** Carries out one comment's commands as one step, which holds the answer too. */
export async function answerComment(thread: Thread, start: World, comment: Comment, commands: Typed[]): Promise<Step> {
  const { site, names, pullRequest, baseState } = thread;
  const named = new Set(commands.flatMap(({ rest }) => rest.toLowerCase().match(/\b[0-9a-f]{6}/g) ?? []));
  const review = new Review(
    withMerged(start, baseState, (id) => pullRequest.state === "merged" || named.has(id.slice(0, 6))),
    names.root,
    // A shard and the job that publishes for it must come to the same state.
    new Date(comment.createdAt),
    (finding, entry) => isMadeOnBase(thread, finding, entry),
  );
  const lines: string[] = [];
  let confused = false;
  for (const typed of commands) {
    const understood = understand(thread, review.world, comment, typed);
    if ("problem" in understood) {
      confused = true;
      lines.push(understood.problem);
    } else for (const { message } of await review.carryOut(understood, understood.findings)) lines.push(message);
  }
  const step = await review.step();
  const shown = lines.slice(0, ANSWERS_SHOWN).map((line) => prose(site.redact(line)));
  if (lines.length > shown.length) shown.push(`And ${lines.length - shown.length} more.`);
  const reply = [
    shown.length === 1 ? shown.join() : shown.map((line) => `- ${line}`).join("\n"),
    step && pullRequest.state !== "open" ? "This pull request has ended, so that goes into the next one." : "",
    confused ? HELP : "",
  ];
  return {
    changes: [],
    needs: {},
    units: [],
    ...step,
    comment: { id: comment.id, reply: reply.filter(Boolean).join("\n\n") },
  };
}

/** Nothing is done for a command unless all of it is understood. */
function understand(
  thread: Thread,
  state: State,
  { diffLine: place }: Comment,
  typed: Typed,
): (Command & { findings: OpenFinding[] }) | { problem: string } {
  const { verb } = typed;
  if (!verb) return { problem: `There is no command \`/${typed.typed}\`.` };
  const { root } = thread.names;
  const candidates = candidatesOf(thread, state);
  const look = (reference: string): Resolved => resolveReference(verb, reference, candidates, [state]);
  const isKnown = (word: string): boolean => {
    const resolved = look(word);
    if ("problem" in resolved) return false;
    // On a line, another file's path is more likely the start of the reason, as in "README.md is its name".
    return (
      !place ||
      looksLikeId(word) ||
      resolved.findings.some(({ unit, path }) => unit !== path || fromTop(root, path) === place.path)
    );
  };
  const { references, force, text } = splitArguments(typed, isKnown, place !== undefined);
  const unnamed = (): Resolved => (place ? findingOnLine(place, state, root) : { problem: "It names no finding." });
  const resolved = references.length > 0 ? references.map(look) : [unnamed()];
  const problems = resolved.flatMap((each) => ("problem" in each ? each.problem : []));
  if (verb === "reject" && text === "") problems.push("`/reject` needs a reason, which later runs learn from.");
  if (problems.length > 0) return { problem: `Nothing was done for \`/${verb}\`. ${problems.join(" ")}` };
  const findings = resolved.flatMap((each) => ("findings" in each ? each.findings : []));
  return { verb, force, text: thread.site.redact(text), findings };
}

export function replyTo(comment: Comment, text: string, kind = "reply"): string {
  return `${marker(`${kind} ${comment.id}`)}\nOn [this comment](${linkTarget(comment.url)}) by ${code(comment.author)}:\n\n${text}\n`;
}

/** Whether the base has a finding's fix, other than by a merge of ours. */
async function isMadeOnBase(
  { site, base, baseState }: Thread,
  { id, unit }: OpenFinding,
  entry: Entry,
): Promise<boolean> {
  const fix = entry.fixes?.findLast(({ findings }) => findings.includes(id));
  if (!fix || baseState.units.get(unit)?.fixes?.some((merged) => merged.id === fix.id)) return false;
  return hasFix(await filesAt(site.store, base, pathsOf(fix)), fix, id);
}

/** Fixes that the last merge retired can still be answered: on their pull request, and by their ids on a newer one. */
function withMerged(world: World, base: State, isWanted: (id: string) => boolean): World {
  const units = new Map(world.units);
  for (const [key, { findings = [], fixes = [] }] of base.units) {
    const entry = units.get(key) ?? {};
    const answered = [...(entry.findings ?? []), ...(entry.dismissals ?? []).map(({ finding }) => finding)].map(
      ({ id }) => id,
    );
    const retired = findings.filter(
      ({ id, fix }) =>
        fix && isWanted(id) && !answered.includes(id) && !entry.decisions?.some(({ finding }) => finding === id),
    );
    if (retired.length === 0) continue;
    const ids = retired.map(({ id }) => id);
    const patches = fixes.map((fix) => ({ ...fix, findings: fix.findings.filter((id) => ids.includes(id)) }));
    units.set(key, {
      ...entry,
      findings: [...(entry.findings ?? []), ...retired],
      fixes: [...patches, ...(entry.fixes ?? [])],
    });
  }
  return { files: world.files, memory: world.memory, units };
}

function candidatesOf({ pullRequest, baseState, shown, names }: Thread, state: State): Candidate[] {
  const idsOf = (of: State): Set<string> => new Set(findingsOf(of).map(({ id }) => id));
  const [seen, onBase] = [idsOf(shown), idsOf(baseState)];
  const standingOf = ({ id, fix }: OpenFinding): Candidate["standing"] => {
    if (!seen.has(id)) return "out of sight";
    return fix || !onBase.has(id) || pullRequest.state === "merged" ? "under review" : "older";
  };
  const dismissals = [...state.units.values()].flatMap((entry) => entry.dismissals ?? []);
  return [
    ...findingsOf(state).map((finding): Candidate => ({ finding, standing: standingOf(finding), root: names.root })),
    ...dismissals.map(
      ({ finding, closed }): Candidate => ({
        finding,
        standing: closed === pullRequest.number ? "under review" : "dismissed",
        root: names.root,
      }),
    ),
  ];
}

import type { OpenFinding } from "../core/entry.js";
import { fromTop } from "../core/paths.js";
import { findQuote } from "../core/quotes.js";
import { findingsOf, type State, type Step, type World } from "../core/world.js";
import type { Comment, PullRequest } from "../github/forge.js";
import { code, destination, prose } from "../report/escape.js";
import { marker } from "../report/pull-request.js";
import { type Candidate, resolve } from "../state/references.js";
import { Review } from "../state/review.js";
import { splitArguments, type Typed } from "./comment-commands.js";
import type { Names, Site } from "./site.js";

const ANSWERS_SHOWN = 40;

export const HELP = `Start a line of a new comment with one of these. A file's path or \`all\` works in place of an id.

- \`/reject <id> <reason>\`: it is wrong, and must not return while its text stands.
- \`/dismiss <id>\`: not now.
- \`/redo <id> <note>\`: right finding, wrong fix.`;

export type Thread = { site: Site; names: Names; pullRequest: PullRequest; baseState: State };

/** Carries out one comment's commands as one step, which holds the answer too. */
export async function answerComment(thread: Thread, start: World, comment: Comment, commands: Typed[]): Promise<Step> {
  const { site, names, pullRequest, baseState } = thread;
  const review = new Review(
    pullRequest.state === "merged" ? withMerged(start, baseState) : start,
    names.root,
    // A shard and the job that publishes for it must come to the same state.
    new Date(comment.createdAt),
  );
  const lines: string[] = [];
  let confused = false;
  const puzzle = (line: string): void => {
    confused = true;
    lines.push(line);
  };
  for (const command of commands) {
    const { verb } = command;
    if (!verb) {
      puzzle(`There is no command \`/${command.typed}\`.`);
      continue;
    }
    const candidates = candidatesOf(thread, review.world);
    const look = (reference: string): ReturnType<typeof resolve> => resolve(reference, candidates, [review.world]);
    const { references, force, text } = splitArguments(
      command,
      (word) => "findings" in look(word),
      comment.place !== undefined,
    );
    const resolved = references.length > 0 ? references.map(look) : [onLine(comment, review.world, names.root)];
    const problems = resolved.flatMap((each) => ("problem" in each ? each.problem : []));
    if (verb === "reject" && text === "") problems.push("`/reject` needs a reason, which later runs learn from.");
    if (problems.length > 0) {
      puzzle(`Nothing was done for \`/${verb}\`. ${problems.join(" ")}`);
      continue;
    }
    const findings = resolved.flatMap((each) => ("findings" in each ? each.findings : []));
    lines.push(
      ...(await review.carryOut({ verb, force, text: site.redact(text) }, findings)).map(({ message }) => message),
    );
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

export function replyTo(comment: Comment, text: string): string {
  return `${marker(`reply ${comment.id}`)}\nOn [this comment](${destination(comment.url)}) by ${code(comment.author)}:\n\n${text}\n`;
}

/** Fixes that a merge has just retired can still be answered on their pull request. */
function withMerged(world: World, base: State): World {
  const units = new Map(world.units);
  for (const [key, { findings = [], fixes = [] }] of base.units) {
    const entry = units.get(key) ?? {};
    const answered = [...(entry.findings ?? []), ...(entry.dismissals ?? []).map(({ finding }) => finding)].map(
      ({ id }) => id,
    );
    const retired = findings.filter(
      ({ id, fix }) => fix && !answered.includes(id) && !entry.decisions?.some(({ finding }) => finding === id),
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

function candidatesOf({ pullRequest, baseState }: Thread, state: State): Candidate[] {
  const older = new Set(pullRequest.state === "merged" ? [] : findingsOf(baseState).map(({ id }) => id));
  const dismissals = [...state.units.values()].flatMap((entry) => entry.dismissals ?? []);
  return [
    ...findingsOf(state).map((finding) => ({ finding, underReview: Boolean(finding.fix) || !older.has(finding.id) })),
    ...dismissals.map(({ finding, closed }) => ({ finding, underReview: closed === pullRequest.number })),
  ];
}

/** The finding that a comment on a line of the diff is about. */
function onLine({ place }: Comment, state: State, root: string): ReturnType<typeof resolve> {
  if (!place) return { problem: "It names no finding." };
  const text = place.text?.trim() ?? "";
  const findings = findingsOf(state);
  const changed = ({ id, unit }: OpenFinding, on: (lines: string[]) => boolean): boolean =>
    (state.units.get(unit)?.fixes ?? []).some(
      (fix) =>
        fix.findings.includes(id) &&
        fix.patches.some(
          ({ path, hunks }) =>
            path === place.path && hunks.some((hunk) => on(place.side === "old" ? hunk.before : hunk.after)),
        ),
    );
  const inFile = findings.filter(
    (finding) => fromTop(root, finding.path ?? "") === place.path || changed(finding, () => true),
  );
  const holdsLine = (finding: OpenFinding): boolean =>
    text !== "" &&
    (finding.fix
      ? changed(finding, (lines) => lines.some((line) => line.trim() === text))
      : findQuote(text, finding.quote ?? "").length > 0);
  // One fix may settle several findings, so the line's number then tells them apart.
  const sharing = inFile.filter(holdsLine);
  const atNumber = (among: OpenFinding[]): OpenFinding[] =>
    among.filter(({ line }) => line !== undefined && line === place.line);
  const named = findings.filter(({ id }) => text.includes(id));
  const [found = inFile] = [named, atNumber(sharing), sharing, atNumber(inFile)].filter((each) => each.length > 0);
  if (found.length === 1) return { findings: found };
  if (found.length === 0) return { problem: "No finding is on that line, so give an id." };
  return {
    problem: `That line could mean ${found
      .slice(0, 10)
      .map(({ id }) => `\`${id}\``)
      .join(" or ")}, so give an id.`,
  };
}

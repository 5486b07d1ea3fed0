import { fromRoot } from "../core/paths.js";
import type { StoredFinding } from "../core/stored-finding.js";
import { plural } from "../core/text.js";
import { prose } from "../report/escape.js";
import { ANY_RULE } from "../state/entry.js";
import type { MuteScope } from "../state/mutes.js";
import { EVERYWHERE } from "../state/mutes.js";
import type { Answer, Verb } from "./command.js";
import type { MuteOffer } from "./offer-mute.js";
import type { Clashing } from "./plan-take-back.js";

const ANSWERS_SHOWN = 40;
const CLASHES_SHOWN = 5;
const PAST_TENSE = { reject: "Rejected", dismiss: "Dismissed", redo: "Asked the next run to redo", mute: "Muted" };

export const HELP = `Start a line of a new comment with one of these. A file's path, a glob, a rule or \`all\` works in place of an id.

- \`/reject <id> <reason>\`: it is wrong, and must not return while its text stands.
- \`/dismiss <id>\`: not now.
- \`/redo <id> <note>\`: right finding, wrong fix.
- \`/mute <rule> [glob] <reason>\` or \`/mute <glob> <reason>\`: no such findings, now or later, until the mute's file is deleted.`;

export type FixFate =
  { kind: "had none" | "taken back" | "undone already" | "no patch" } | { kind: "file gone"; path: string };

/** What a command came to for one finding. */
export type Effect = { kind: "done"; fix: FixFate; alsoTakenBack: string[] } | { kind: "fixed on base" } | Clashing;

export function describeEffect(verb: Verb, { id, unit }: StoredFinding, effect: Effect, root: string): Answer {
  const finding = `\`${id}\` in \`${unit}\``;
  const did = `${PAST_TENSE[verb]} ${finding}`;
  switch (effect.kind) {
    case "fixed on base":
      return { id, unit, done: true, message: `${did}. The base branch has the same change, so that stays.` };
    case "clashing": {
      const start = verb === "reject" ? `${did}, but its fix is still there` : `${finding} was left as it is`;
      return { id, unit, done: false, message: `${start}: ${describeClashes(effect, root)}` };
    }
    case "done": {
      const { fix, alsoTakenBack } = effect;
      const also = ` That also took back the fix of ${listIds(alsoTakenBack)}, which the next run makes again.`;
      return {
        id,
        unit,
        done: true,
        message: did + describeFixFate(fix, root) + (alsoTakenBack.length > 0 ? also : ""),
      };
    }
  }
}

export function describeMute({ rule, glob }: MuteScope, file: string, removed: number): string {
  const what = rule === ANY_RULE ? "every rule" : `\`${rule}\``;
  const where = glob === EVERYWHERE ? "everywhere" : `in \`${glob}\``;
  const effect = `That removes ${plural(removed, "finding")}, and covers later ones.`;
  return `Muted ${what} ${where}. ${effect} To lift it, delete \`decisions/${file}\` from the task's state.`;
}

export function describeOffer({ rule, rejections }: MuteOffer, where: "comment" | "command line"): string {
  const command = where === "comment" ? `/mute ${rule} your reason` : `ai-tasks mute ${rule} --reason "…"`;
  return `\`${rule}\` has been rejected ${rejections} times. To hear no more of it: \`${command}\`. A glob after the rule limits that to some files.`;
}

/** The end of the sentence that says what was done. */
function describeFixFate(fate: FixFate, root: string): string {
  switch (fate.kind) {
    case "had none":
      return ".";
    case "taken back":
      return ", and took back its fix.";
    case "undone already":
      return ". Its fix was undone already.";
    case "no patch":
      return ". The state holds no patch of its fix, so undo that by hand.";
    case "file gone":
      return `. \`${fromRoot(root, fate.path)}\` is gone; if it was moved, undo the fix there by hand.`;
  }
}

function describeClashes({ clashes, inTheWay }: Clashing, root: string): string {
  const lines = clashes.slice(0, CLASHES_SHOWN).map(({ path, line }) => `\`${fromRoot(root, path)}\` line ${line}`);
  if (clashes.length > lines.length) lines.push(`and ${clashes.length - lines.length} more`);
  const where = lines.join(", ");
  return inTheWay.length > 0
    ? `the later fix of ${listIds(inTheWay)} changed the same words (${where}). Give the command again with \`--force\` to take that back too.`
    : `the same words have been edited since (${where}), and such an edit is never undone. Put the old words back by hand, then give the command again.`;
}

function listIds(ids: readonly string[]): string {
  return [...new Set(ids)].map((id) => `\`${id}\``).join(", ");
}

/** The Markdown that answers one comment. `messages` say what was done for each finding, or why nothing was. */
export function replyText(
  messages: readonly string[],
  extras: { forNextPullRequest: boolean; withHelp: boolean; offers?: readonly string[] },
): string {
  const lines = messages.slice(0, ANSWERS_SHOWN).map((message) => prose(message));
  if (messages.length > lines.length) lines.push(`And ${messages.length - lines.length} more.`);
  const paragraphs = [
    lines.length === 1 ? lines.join() : lines.map((line) => `- ${line}`).join("\n"),
    extras.forNextPullRequest ? "This pull request has ended, so that goes into the next one." : "",
    ...(extras.offers ?? []).map((offer) => prose(offer)),
    extras.withHelp ? HELP : "",
  ];
  return paragraphs.filter(Boolean).join("\n\n");
}

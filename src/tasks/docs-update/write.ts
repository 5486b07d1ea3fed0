import { z } from "../../index.js";
import { readConventions } from "../read-conventions.js";
import { type Addition, around, isAbout, linesOf } from "./additions.js";
import { type Change, type CommitInput, showChange } from "./change.js";
import { WRITE } from "./instructions.js";
import { breaksSentence } from "./page-parts.js";
import { liesInMarkedRegion } from "./pages.js";
import { traceNames } from "./trace-names.js";

const MOST_PAGES_LISTED = 150;
const MOST_LINES_FOR_A_FEATURE = 25;
const MOST_COMPLAINTS = 2;

/** Something that a commit gave users. */
export type Feature = { name: string; what: string };

const draftSchema = z.object({
  path: z.string(),
  afterLine: z.int().describe("The number of the line below which the text goes."),
  lineText: z.string().describe("That line, copied."),
  text: z.string().describe("Whole lines, with any blank line that they need before or after them."),
});
type Draft = z.output<typeof draftSchema>;

/** Has the model find each feature's place and write for it. It may find that a feature has none. */
export async function writeAdditions(
  input: CommitInput,
  change: Change,
  features: readonly Feature[],
  feedback?: string,
): Promise<Addition[]> {
  const { agent, repo, task, hash } = input;
  const guides = await readConventions(repo, [...task.context, ...task.conventions]);
  const problemsWith = (drafts: readonly Draft[]): Promise<(string | undefined)[]> =>
    Promise.all(drafts.map((draft) => problemWith(input, change, features, draft)));
  let complaints = 0;
  const { output } = await agent.run({
    system: [WRITE, ...guides.map(({ path, content }) => `## The project's ${path}\n\n${content}`)].join("\n\n"),
    prompt: promptFor(input, change, features, feedback),
    outputSchema: z.object({ additions: z.array(draftSchema).describe("Empty if nothing is to be added.") }),
    async check({ additions }) {
      // A model that goes on being wrong about one feature must not lose the others, or be paid for again each night.
      if (complaints++ >= MOST_COMPLAINTS) return undefined;
      const problems = [...(await problemsWith(additions)), problemWithSize(input, additions)];
      return problems.filter(Boolean).join("\n") || undefined;
    },
  });
  const problems = await problemsWith(output.additions);
  const wrong = output.additions.filter((_, index) => problems[index] !== undefined);
  // A line in a list of contents is no use without its section, so a feature's additions go together.
  const spoilt = features.filter((feature) => wrong.some((draft) => documents(change, draft, feature)));
  input.unchecked("new names for which the model wrote nothing usable", spoilt.length);
  const sound = output.additions.filter(
    (draft) => !wrong.includes(draft) && !spoilt.some((feature) => documents(change, draft, feature)),
  );
  return sound.map(({ path, afterLine, text }) => ({
    path,
    afterLine,
    text,
    pageHash: hash(change.pages.get(path) ?? ""),
  }));
}

export function documents({ pages }: Change, { path, afterLine, text }: Draft | Addition, { name }: Feature): boolean {
  return isAbout(name, { ...around(pages.get(path) ?? "", afterLine), text });
}

function promptFor({ task }: CommitInput, change: Change, features: readonly Feature[], feedback?: string): string {
  const paths = change.writable;
  const more = paths.length > MOST_PAGES_LISTED ? [`and ${paths.length - MOST_PAGES_LISTED} more`] : [];
  return [
    `Document what commit ${change.id.slice(0, 7)} added:\n${features.map(({ name, what }) => `- ${name}: ${what}`).join("\n")}`,
    showChange(change).text,
    `The pages that you may add to:\n${[...paths.slice(0, MOST_PAGES_LISTED), ...more].join("\n")}`,
    `Add at most ${task.maxFixLines} lines in all, to at most ${task.maxFixFiles} pages.`,
    ...(feedback ? [`There was an earlier try, and none of it is in the pages. ${feedback}`] : []),
  ].join("\n\n");
}

/** The runner would refuse the whole fix for this, and by then another conversation is needed to mend it. */
function problemWithSize({ task }: CommitInput, drafts: readonly Draft[]): string | undefined {
  const pages = new Set(drafts.map(({ path }) => path)).size;
  const lines = drafts.flatMap(({ text }) => linesOf(text)).length;
  if (pages <= task.maxFixFiles && lines <= task.maxFixLines) return undefined;
  return `That is ${lines} lines in ${pages} pages, and the most is ${task.maxFixLines} in ${task.maxFixFiles}.`;
}

async function problemWith(
  input: CommitInput,
  change: Change,
  features: readonly Feature[],
  draft: Draft,
): Promise<string | undefined> {
  const { path, afterLine, lineText, text } = draft;
  const page = change.pages.get(path);
  if (page === undefined || !change.writable.includes(path)) return `You may not add to ${path}.`;
  const lines = linesOf(page);
  const line = lines[afterLine - 1]?.trim();
  if (line === undefined) return `${path} has lines 1 to ${lines.length}, and no line ${afterLine}.`;
  if (line !== lineText.trim()) return `Line ${afterLine} of ${path} is ${JSON.stringify(line)}. Check the number.`;
  const { above, below } = around(page, afterLine);
  if (liesInMarkedRegion(above, below, change.pages)) {
    return `Line ${afterLine} of ${path} lies between two comments that mark a generated part. Add nothing there.`;
  }
  if (breaksSentence(above, below)) {
    return `Line ${afterLine} of ${path} ends inside a sentence. Add a sentence of your own below its paragraph, or nothing.`;
  }
  const named = features.filter((feature) => documents(change, draft, feature));
  if (named.length === 0) {
    return `The text for line ${afterLine} of ${path} names nothing that you were asked to document, and neither does its heading. Name the thing, or leave the text out.`;
  }
  if (linesOf(text).length > named.length * MOST_LINES_FOR_A_FEATURE) {
    return `The text for line ${afterLine} of ${path} is too long. Keep only what a reader needs.`;
  }
  if (text.includes(change.id.slice(0, 7))) return "Do not name the commit in a page.";
  return (await traceNames(input, change, page, { above, text })).complaint;
}

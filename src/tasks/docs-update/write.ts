import { z } from "../../index.js";
import { readConventions } from "../read-conventions.js";
import { type Addition, linesOf } from "./additions.js";
import { type Change, type CommitInput, showChange } from "./change.js";
import { WRITE } from "./instructions.js";
import { countIn } from "./names.js";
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
    prompt: promptFor(change, features, feedback),
    outputSchema: z.object({ additions: z.array(draftSchema).describe("Empty if nothing is to be added.") }),
    async check({ additions }) {
      // A model that goes on being wrong about one feature must not lose the others, or be paid for again each night.
      if (complaints++ >= MOST_COMPLAINTS) return undefined;
      return (await problemsWith(additions)).filter(Boolean).join("\n") || undefined;
    },
  });
  const problems = await problemsWith(output.additions);
  const wrong = output.additions.filter((_, index) => problems[index] !== undefined);
  // A line in a list of contents is no use without its section, so a feature's additions go together.
  const spoilt = features.filter(({ name }) => wrong.some(({ text }) => countIn(text, name) > 0));
  input.unchecked("new names for which the model wrote nothing usable", spoilt.length);
  const sound = output.additions.filter(
    (draft) => !wrong.includes(draft) && !spoilt.some(({ name }) => countIn(draft.text, name) > 0),
  );
  return sound.map(({ path, afterLine, text }) => ({
    path,
    afterLine,
    text,
    pageHash: hash(change.pages.get(path) ?? ""),
  }));
}

function promptFor(change: Change, features: readonly Feature[], feedback?: string): string {
  const paths = change.writable;
  const more = paths.length > MOST_PAGES_LISTED ? [`and ${paths.length - MOST_PAGES_LISTED} more`] : [];
  return [
    `Document what commit ${change.id.slice(0, 7)} added:\n${features.map(({ name, what }) => `- ${name}: ${what}`).join("\n")}`,
    showChange(change).text,
    `The pages that you may add to:\n${[...paths.slice(0, MOST_PAGES_LISTED), ...more].join("\n")}`,
    ...(feedback ? [`There was an earlier try, and none of it is in the pages. ${feedback}`] : []),
  ].join("\n\n");
}

async function problemWith(
  input: CommitInput,
  change: Change,
  features: readonly Feature[],
  { path, afterLine, lineText, text }: Draft,
): Promise<string | undefined> {
  const page = change.pages.get(path);
  if (page === undefined || !change.writable.includes(path)) return `You may not add to ${path}.`;
  const lines = linesOf(page);
  const line = lines[afterLine - 1]?.trim();
  if (line === undefined) return `${path} has lines 1 to ${lines.length}, and no line ${afterLine}.`;
  if (line !== lineText.trim()) return `Line ${afterLine} of ${path} is ${JSON.stringify(line)}. Check the number.`;
  if (liesInMarkedRegion(lines.slice(0, afterLine).join(""), lines.slice(afterLine).join(""), change.pages)) {
    return `Line ${afterLine} of ${path} lies between two comments that mark a generated part. Add nothing there.`;
  }
  const named = features.filter(({ name }) => countIn(text, name) > 0);
  if (named.length === 0) {
    return `The text for line ${afterLine} of ${path} names nothing that you were asked to document. Leave it out.`;
  }
  if (linesOf(text).length > named.length * MOST_LINES_FOR_A_FEATURE) {
    return `The text for line ${afterLine} of ${path} is too long. Keep only what a reader needs.`;
  }
  if (text.includes(change.id.slice(0, 7))) return "Do not name the commit in a page.";
  return (await traceNames(input, change, page, text)).complaint;
}

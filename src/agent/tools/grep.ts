import { setImmediate as breathe } from "node:timers/promises";
import { z } from "zod";
import { FileError, messageOf } from "../../core/errors.js";
import { plural } from "../../core/text.js";
import { below, globOf, matching } from "./match-glob.js";
import { interruptible } from "./match-timeout.js";
import { fitting, withNotes } from "./output-limit.js";
import { linesOf, readWhole } from "./read.js";
import { CallError, pathArgument, type Reach, tool } from "./tool.js";

const MOST_MATCHES = 100;
const WIDEST_QUOTE = 300;
const LARGEST_FILE = 1024 * 1024;
const BATCH = 64;
const LONGEST_STRETCH = 10;
const LONGEST_SEARCH = 120_000;
const MOST_STEPS = 1_000_000;
const TOO_SLOW = "the search takes too long. Use a simpler pattern, or a narrower path or glob.";

/** `mayMatch` rules a file out cheaply, and `at` gives where in a line the first match starts, or -1. */
type Pattern = { mayMatch(text: string): boolean; at(line: string): number };
type Source = { path: string; text: string | undefined };

export const grep = tool({
  name: "grep",
  description:
    "Finds the lines that match a regular expression (RE2: no look-around or back-references; (?i) ignores case).",
  parameters: z.object({
    pattern: z.string().min(1).max(1000),
    path: pathArgument.optional().describe("A file or folder to search. Default: the root."),
    glob: z.string().optional().describe("Searches only the files that match, such as *.md."),
  }),
  readOnly: true,
  async run({ pattern, path = "", glob }, reach) {
    const compiled = await compile(pattern);
    const { matches, unsearched } = await search(compiled, sources(path, glob, reach), reach);

    const shown = fitting(
      matches.map(({ quote }) => quote),
      MOST_MATCHES,
    );
    const quoted = new Set(matches.slice(0, shown.length).map((match) => match.path));
    await Promise.all([...quoted].map((file) => reach.files.read(file)));
    return withNotes(
      shown.length > 0 ? shown : ["No line matches."],
      shown.length < matches.length && "There are more matches. Narrow the pattern, path or glob to see them.",
      unsearched > 0 && `Not searched: ${plural(unsearched, "file")} over 1 MiB or not text. Give a large one as path.`,
    );
  },
});

async function compile(pattern: string): Promise<Pattern> {
  if (!/[\\^$.*+?()[\]{}|]/.test(pattern)) {
    return { mayMatch: (text) => text.includes(pattern), at: (line: string) => line.indexOf(pattern) };
  }
  const { RE2JS } = await import("re2js");
  let regex: ReturnType<typeof RE2JS.compile>;
  try {
    regex = interruptible(() => RE2JS.compile(pattern), "it is too large");
  } catch (error) {
    const advice = "Escape any of \\^$.*+?()[]{}| meant literally.";
    throw new CallError(`the pattern is not valid RE2 (${messageOf(error)}). ${advice}`);
  }
  const find = (line: string): number => {
    if (!regex.test(line)) return -1;
    const match = regex.matcher(line);
    return match.find() ? match.start() : -1;
  };
  // RE2's time is the line's length by the pattern's size, which with both large is still hours.
  const longestSafe = MOST_STEPS / regex.programSize();
  const at = (line: string): number =>
    line.length > longestSafe ? interruptible(() => find(line), TOO_SLOW) : find(line);
  return { mayMatch: () => true, at };
}

async function* sources(root: string, glob: string | undefined, reach: Reach): AsyncGenerator<Source> {
  const { files } = reach;
  if (root !== "" && !files.exists(root)) throw new FileError(`${root} does not exist.`);
  let paths = below(files.paths(), root);
  if (root !== "" && paths.length === 0) return yield { path: root, text: await readWhole(root, reach) };

  // Models write the glob from the root or from the folder that they search.
  if (glob) paths = matching(globOf(glob), paths, root);
  for (let start = 0; start < paths.length; start += BATCH) {
    const batch = paths.slice(start, start + BATCH);
    yield* await Promise.all(batch.map(async (path) => ({ path, text: await peek(path, reach) })));
  }
}

async function peek(path: string, { files }: Reach): Promise<string | undefined> {
  try {
    return (await files.size(path)) > LARGEST_FILE ? undefined : await files.peek(path);
  } catch (error) {
    if (error instanceof FileError) return undefined;
    throw error;
  }
}

async function search(
  pattern: Pattern,
  files: AsyncIterable<Source>,
  { redact, signal }: Reach,
): Promise<{ matches: { path: string; quote: string }[]; unsearched: number }> {
  const matches: { path: string; quote: string }[] = [];
  let unsearched = 0;
  const began = performance.now();
  let rested = began;
  const tired = (): boolean => performance.now() - rested > LONGEST_STRETCH;
  // Other conversations, and the timer that ends this one, need the event loop.
  const rest = async (): Promise<void> => {
    await breathe();
    signal.throwIfAborted();
    rested = performance.now();
    if (rested - began > LONGEST_SEARCH) throw new CallError(TOO_SLOW);
  };

  for await (const { path, text } of files) {
    if (tired()) await rest();
    if (text === undefined) unsearched++;
    if (text === undefined || !pattern.mayMatch(text)) continue;
    // Searching the redacted text also keeps a pattern from spelling a secret out.
    for (const [index, line] of linesOf(redact(text)).entries()) {
      if (tired()) await rest();
      const at = pattern.at(line);
      if (at >= 0) matches.push({ path, quote: `${path}:${index + 1}: ${around(line, at)}` });
      if (matches.length > MOST_MATCHES) return { matches, unsearched };
    }
  }
  return { matches, unsearched };
}

function around(line: string, at: number): string {
  const start = Math.max(0, Math.min(at - WIDEST_QUOTE / 3, line.length - WIDEST_QUOTE));
  const end = start + WIDEST_QUOTE;
  return `${start > 0 ? "…" : ""}${line.slice(start, end)}${end < line.length ? "…" : ""}`;
}

import { setImmediate } from "node:timers/promises";
import { z } from "zod";
import { FileError, messageOf } from "../../core/errors.js";
import { linesOf } from "../../core/lines-of.js";
import { plural } from "../../core/text.js";
import { checkedGlob, filesBelow, pathsMatching } from "./match-glob.js";
import { withMatchTimeout } from "./match-timeout.js";
import { linesThatFit, withNotes } from "./output-limit.js";
import { type FileMatches, type Row, rowsOf } from "./quote-matches.js";
import { hasLostLines, peekWithinLimit } from "./read.js";
import { builtInTool, type CallContext, CallError, pathArgument } from "./tool.js";

const MOST_MATCHES = 100;
const MOST_CONTEXT = 20;
const LARGEST_FILE = 1024 * 1024;
const FILES_READ_AT_ONCE = 64;
// Both are in ms.
const LONGEST_WITHOUT_PAUSE = 10;
const LONGEST_SEARCH = 120_000;
const MOST_STEPS_WITHOUT_TIMEOUT = 1_000_000;
const TOO_SLOW = "the search takes too long. Use a simpler pattern, or a narrower path or glob.";

type Pattern = {
  /** Rules a file out cheaply. */
  mayMatch(text: string): boolean;
  /** Where the first match starts, or -1. */
  indexIn(line: string): number;
};

/** `text` is undefined for a file that is too large or is not text. */
type FileText = { path: string; text: string | undefined };

export const grep = builtInTool({
  name: "grep",
  description:
    "Finds the lines that match a regular expression (RE2: no look-around or back-references; (?i) ignores case). " +
    "Give context to see the lines around each match too, which can save a read.",
  parameters: z.object({
    pattern: z.string().min(1).max(1000),
    path: pathArgument.optional().describe("A file or folder to search. Default: the root."),
    glob: z.string().optional().describe("Searches only the files that match, such as *.md."),
    context: z.number().min(0).optional().describe(`Lines to show on each side. Default: 0. At most ${MOST_CONTEXT}.`),
  }),
  readOnly: true,
  async run({ pattern, path = "", glob, context: linesAround = 0 }, context) {
    const compiled = await compile(pattern);
    const { found, hasMore, unsearched } = await search(compiled, filesToSearch(path, glob, context), context);

    const rows = found.flatMap((file) => rowsOf(file, Math.min(Math.floor(linesAround), MOST_CONTEXT)));
    const shown = linesThatFit(
      rows.map(({ text }) => text),
      rows.length,
    );
    await makeEvidence(rows.slice(0, shown.length), context);
    // That one named file has no match is a fact about all of it.
    if (found.length === 0 && context.files.paths().includes(path)) await context.files.read(path);
    return withNotes(
      shown.length > 0 ? shown : ["No line matches."],
      (hasMore || shown.length < rows.length) &&
        `There are more matches. Narrow the pattern, path${linesAround > 0 ? ", context" : ""} or glob to see them.`,
      unsearched > 0 && `Not searched: ${plural(unsearched, "file")} over 1 MiB or not text. Give a large one as path.`,
    );
  },
});

async function makeEvidence(shown: readonly Row[], { files }: CallContext): Promise<void> {
  for (const { file, line } of shown) if (file.hasOwnNumbers) files.noteSeen(file.path, [line, line]);
  for (const { path, hasOwnNumbers } of new Set(shown.map(({ file }) => file))) {
    if (!hasOwnNumbers) await files.read(path);
  }
}

async function compile(pattern: string): Promise<Pattern> {
  if (!/[\\^$.*+?()[\]{}|]/.test(pattern)) {
    return { mayMatch: (text) => text.includes(pattern), indexIn: (line) => line.indexOf(pattern) };
  }
  const { RE2JS } = await import("re2js");
  let regex: ReturnType<typeof RE2JS.compile>;
  try {
    regex = withMatchTimeout(() => RE2JS.compile(pattern), "it is too large");
  } catch (error) {
    const advice = "Escape any of \\^$.*+?()[]{}| meant literally.";
    throw new CallError(`the pattern is not valid RE2 (${messageOf(error)}). ${advice}`);
  }
  const find = (line: string): number => {
    if (!regex.test(line)) return -1;
    const match = regex.matcher(line);
    return match.find() ? match.start() : -1;
  };
  // RE2's time grows with the line's length times the pattern's size, which can still be hours if both are large.
  const longestSafe = MOST_STEPS_WITHOUT_TIMEOUT / regex.programSize();
  const indexIn = (line: string): number =>
    line.length > longestSafe ? withMatchTimeout(() => find(line), TOO_SLOW) : find(line);
  return { mayMatch: () => true, indexIn };
}

async function* filesToSearch(root: string, glob: string | undefined, context: CallContext): AsyncGenerator<FileText> {
  const { files } = context;
  if (root !== "" && !files.exists(root)) throw new FileError(`${root} does not exist.`);
  let paths = filesBelow(files.paths(), root);
  const rootIsFile = root !== "" && paths.length === 0;
  if (rootIsFile) {
    yield { path: root, text: await peekWithinLimit(root, context) };
    return;
  }

  // Models write the glob from the root or from the folder that they search.
  if (glob) paths = pathsMatching(checkedGlob(glob), paths, root);
  for (let start = 0; start < paths.length; start += FILES_READ_AT_ONCE) {
    const batch = paths.slice(start, start + FILES_READ_AT_ONCE);
    yield* await Promise.all(batch.map(async (path) => ({ path, text: await peek(path, context) })));
  }
}

async function peek(path: string, { files }: CallContext): Promise<string | undefined> {
  try {
    return (await files.size(path)) > LARGEST_FILE ? undefined : await files.peek(path);
  } catch (error) {
    if (error instanceof FileError) return undefined;
    throw error;
  }
}

async function search(
  pattern: Pattern,
  files: AsyncIterable<FileText>,
  { redact, signal }: CallContext,
): Promise<{ found: FileMatches[]; hasMore: boolean; unsearched: number }> {
  const found: FileMatches[] = [];
  let matches = 0;
  let unsearched = 0;
  const startedAt = performance.now();
  let pausedAt = startedAt;
  const needsPause = (): boolean => performance.now() - pausedAt > LONGEST_WITHOUT_PAUSE;
  // Other conversations, and the timer that ends this one, need the event loop.
  const pause = async (): Promise<void> => {
    await setImmediate();
    signal.throwIfAborted();
    pausedAt = performance.now();
    if (pausedAt - startedAt > LONGEST_SEARCH) throw new CallError(TOO_SLOW);
  };

  for await (const { path, text } of files) {
    if (needsPause()) await pause();
    if (text === undefined) unsearched++;
    if (text === undefined || !pattern.mayMatch(text)) continue;
    // Searching the redacted text also keeps a pattern from spelling a secret out.
    const redacted = redact(text);
    const lines = linesOf(redacted);
    const file: FileMatches = { path, lines, columns: new Map(), hasOwnNumbers: !hasLostLines(text, redacted) };
    for (const [index, line] of lines.entries()) {
      if (needsPause()) await pause();
      const column = pattern.indexIn(line);
      if (column < 0) continue;
      if (++matches > MOST_MATCHES) {
        // As context, this line would pass for one that does not match.
        file.lines = lines.slice(0, index);
        return { found, hasMore: true, unsearched };
      }
      if (file.columns.size === 0) found.push(file);
      file.columns.set(index, column);
    }
  }
  return { found, hasMore: false, unsearched };
}

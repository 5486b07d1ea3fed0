import { z } from "zod";
import { below, globOf, matching } from "./match-glob.js";
import { fitting, withNotes } from "./output-limit.js";
import { CallError, pathArgument, tool } from "./tool.js";

const MOST_ENTRIES = 500;

export const find = tool({
  name: "find",
  description: "Lists the files that match a glob, such as docs/**/*.md. A glob with no slash matches at any depth.",
  parameters: z.object({ pattern: z.string() }),
  readOnly: true,
  run({ pattern }, { files }) {
    const glob = globOf(pattern);
    const found = matching(glob, files.paths());
    // The model is asking whether something exists. Watching a broad glob would make the unit due at every new file.
    if (found.length === 0 || !/[*?{]/.test(pattern)) files.watch(glob);
    return found.length === 0 ? "No file matches." : listing(found, "Use a narrower pattern for the rest.");
  },
});

export const ls = tool({
  name: "ls",
  description: "Lists a folder. The names of folders end in a slash.",
  parameters: z.object({ path: pathArgument.optional().describe("Default: the root.") }),
  readOnly: true,
  run({ path: folder = "" }, { files }) {
    if (folder !== "" && !files.exists(folder)) throw new CallError(`${folder} does not exist.`);
    const start = folder === "" ? 0 : folder.length + 1;
    const names = new Set(below(files.paths(), folder).map((file) => file.slice(start).replace(/\/.*/s, "/")));
    if (names.size > 0) return listing([...names], "Use find with a pattern for the rest.");
    return files.paths().includes(folder) ? `${folder} is a file, not a folder.` : "There are no files here.";
  },
});

function listing(entries: string[], advice: string): string {
  const shown = fitting(entries, MOST_ENTRIES);
  return withNotes(shown, shown.length < entries.length && `The first ${shown.length} of ${entries.length}. ${advice}`);
}

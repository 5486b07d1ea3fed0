import { z } from "zod";
import { checkedGlob, filesBelow, pathsMatching } from "./match-glob.js";
import { linesThatFit, withNotes } from "./output-limit.js";
import { builtInTool, CallError, pathArgument } from "./tool.js";

const MOST_ENTRIES = 500;

export const find = builtInTool({
  name: "find",
  description: "Lists the files that match a glob, such as docs/**/*.md. A glob with no slash matches at any depth.",
  parameters: z.object({ pattern: z.string() }),
  readOnly: true,
  run({ pattern }, { files }) {
    const glob = checkedGlob(pattern);
    const found = pathsMatching(glob, files.paths());
    // Watching a broad glob that has matches would make the unit due at every new file.
    const asksWhetherFileExists = found.length === 0 || !/[*?{]/.test(pattern);
    if (asksWhetherFileExists) files.watch(glob);
    return found.length === 0 ? "No file matches." : listing(found, "Use a narrower pattern for the rest.");
  },
});

export const ls = builtInTool({
  name: "ls",
  description: "Lists a folder. The names of folders end in a slash.",
  parameters: z.object({ path: pathArgument.optional().describe("Default: the root.") }),
  readOnly: true,
  run({ path: folder = "" }, { files }) {
    if (folder !== "" && !files.exists(folder)) throw new CallError(`${folder} does not exist.`);
    const start = folder === "" ? 0 : folder.length + 1;
    const relativePaths = filesBelow(files.paths(), folder).map((file) => file.slice(start));
    const names = new Set(relativePaths.map((path) => path.replace(/\/.*/s, "/")));
    if (names.size > 0) return listing([...names], "Use find with a pattern for the rest.");
    return files.paths().includes(folder) ? `${folder} is a file, not a folder.` : "There are no files here.";
  },
});

function listing(entries: string[], advice: string): string {
  const shown = linesThatFit(entries, MOST_ENTRIES);
  return withNotes(shown, shown.length < entries.length && `The first ${shown.length} of ${entries.length}. ${advice}`);
}

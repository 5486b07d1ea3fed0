import { dirname } from "node:path";
import { fileURLToPath } from "node:url";
import { loaderFor } from "./import-code.js";
import { readIfText, readTextTree, shown } from "./read-files.js";

const CODE_OR_INSTRUCTIONS = /\.(?:[cm]?[jt]sx?|json|ya?ml|py|rb|sh|md|txt)$/i;
const NOT_THE_TASK = /(?:^|\/)(?:readme|changelog)\.md$|\.(?:test|spec)\.\w+$/i;
const RELATIVE_IMPORT = /\b(?:from|import|require)\s*\(?\s*["'](\.\.?\/[^"'\n]*)["']/g;

/** The texts that make up a task's code, by their paths from its directory. They go into the task's version. */
export async function readTaskCode(path: string): Promise<Record<string, string>> {
  const directory = dirname(path);
  const texts = readTextTree(directory, (file, isDirectory) =>
    isDirectory ? file !== "cases" : CODE_OR_INSTRUCTIONS.test(file) && !NOT_THE_TASK.test(file),
  );
  // jiti leaves plain modules and JSON to Node and keeps no list of them, so imports are followed in the text.
  const jiti = await loaderFor(path);
  const reached = new Set([path]);
  for (const file of reached) {
    const text = readIfText(directory, file);
    if (text === undefined) continue;
    texts[shown(directory, file)] = text;
    for (const [, specifier = ""] of text.matchAll(RELATIVE_IMPORT)) {
      const url = jiti.esmResolve(specifier, { parentURL: file, try: true });
      const imported = url?.startsWith("file:") ? fileURLToPath(url) : undefined;
      if (imported && !shown(directory, imported).split("/").includes("node_modules")) reached.add(imported);
    }
  }
  return texts;
}

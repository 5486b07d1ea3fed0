import picomatch from "picomatch";
import type { PrepareInput, Repo } from "../index.js";
import { isTestOrVendored } from "./broken-links/skip-test-data.js";
import { isProse } from "./file-kinds.js";
import { findTranslations } from "./translations.js";

const OPENAPI_LIST = ".openapi-generator/FILES";

type Candidates = Pick<PrepareInput<object>, "repo" | "options" | "unchecked"> & { paths: string[]; include: string[] };
type DefaultScope = { include: string[]; filterFiles(input: Candidates): Promise<string[]> };

/**
 * A task's `include`, less what no glob can describe: test data, translations, and files that are listed somewhere as
 * generated. A target that sets its own `include` has asked for what that matches.
 */
export function defaultScope(globs: string[]): DefaultScope {
  return {
    include: globs,
    async filterFiles({ repo, options, unchecked, paths, include }) {
      if (include.join("\n") !== globs.join("\n")) return paths;
      const isGenerated = await generatedByAttributes(repo);
      const listed = new Set(await writtenByOpenApiGenerator(repo));
      const handWritten = paths.filter((path) => !listed.has(path) && !isTestOrVendored(path) && !isGenerated(path));
      if (!handWritten.some((path) => isProse(path))) return handWritten;

      const translations = await findTranslations(repo, "language" in options ? String(options.language) : undefined);
      const originals = handWritten.filter((path) => !translations.has(path));
      // This is a guess, so the user has to hear of it.
      unchecked("pages that look like translations", handWritten.length - originals.length);
      return originals;
    },
  };
}

export async function generatedByAttributes({ top, root }: Repo): Promise<(path: string) => boolean> {
  const text = await top.read(".gitattributes").catch(() => "");
  const lines = [...text.matchAll(/^\s*([^#\s]\S*)[ \t](?:.*[ \t])?([-!]?)linguist-generated(=false)?/gm)];
  const rules = lines.map(([, pattern = "", unset, isFalse]) => ({
    // A pattern with no slash matches a name in any folder.
    matches: picomatch(pattern.includes("/") ? pattern.replace(/^\//, "") : `**/${pattern}`, { dot: true }),
    isGenerated: !unset && !isFalse,
  }));
  return (path) => rules.findLast(({ matches }) => matches(root ? `${root}/${path}` : path))?.isGenerated ?? false;
}

/** Its pages carry no notice, but it keeps a list of all that it wrote. */
async function writtenByOpenApiGenerator(repo: Repo): Promise<string[]> {
  const written: string[][] = [];
  for (const list of await repo.list(`**/${OPENAPI_LIST}`)) {
    const folder = list.slice(0, -OPENAPI_LIST.length);
    const text = await repo.read(list).catch(() => "");
    written.push(text.split(/\r?\n/).map((path) => folder + path));
  }
  return written.flat();
}

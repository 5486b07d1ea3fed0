import picomatch from "picomatch";
import type { Repo } from "../index.js";
import { isTestOrVendored } from "./broken-links/skip-test-data.js";
import { isProse } from "./file-kinds.js";
import { findTranslations } from "./translations.js";

type Candidates = { repo: Repo; paths: string[]; include: string[] };
type DefaultScope = { include: string[]; filterFiles(input: Candidates): Promise<string[]> };

/**
 * A task's `include`, less what no glob can describe: test data, translations, and files that git's attributes call
 * generated. A target that sets its own `include` has asked for what that matches.
 */
export function defaultScope(globs: string[]): DefaultScope {
  return {
    include: globs,
    async filterFiles({ repo, paths, include }) {
      if (include.join("\n") !== globs.join("\n")) return paths;
      const isGenerated = await generatedByAttributes(repo);
      const translations = findTranslations(paths.filter((path) => isProse(path)));
      return paths.filter((path) => !translations.has(path) && !isTestOrVendored(path) && !isGenerated(path));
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

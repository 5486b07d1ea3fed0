import picomatch from "picomatch";
import type { Repo } from "../index.js";
import { isTestOrVendored } from "./broken-links/skip-test-data.js";
import { isProse, PROSE } from "./file-kinds.js";
import { findTranslations } from "./translations.js";

const OPENAPI_LIST = ".openapi-generator/FILES";

type Candidates = { repo: Repo; paths: string[]; include: string[] };
type DefaultScope = { include: string[]; filterFiles(input: Candidates): Promise<string[]> };

/**
 * A task's `include`, less what no glob can describe: test data, translations, and files that are listed somewhere as
 * generated. A target that sets its own `include` has asked for what that matches.
 */
export function defaultScope(globs: string[]): DefaultScope {
  return {
    include: globs,
    async filterFiles({ repo, paths, include }) {
      if (include.join("\n") !== globs.join("\n")) return paths;
      const isGenerated = await generatedByAttributes(repo);
      // A translation is known by its original, which `exclude` may have left out.
      const translations = paths.some((path) => isProse(path)) ? findTranslations(await repo.list(PROSE)) : [];
      const leftOut = new Set([...translations, ...(await writtenByOpenApiGenerator(repo))]);
      return paths.filter((path) => !leftOut.has(path) && !isTestOrVendored(path) && !isGenerated(path));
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

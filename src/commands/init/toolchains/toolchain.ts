import { ancestors, fromTop } from "../../../core/paths.js";
import type { WorkingFiles } from "../project-files.js";

/** What a hosted runner has to do before one language's tests can run with no network. */
export type Toolchain = {
  language: string;
  /** The action that installs the language, and its inputs. */
  action?: { uses: string; with: Record<string, string | boolean> };
  /** Commands that install the package manager, and then those that install the project's dependencies. */
  prepare: string[];
  install: string[];
  /** What a person has to do before `install` on a machine that they keep. */
  locally?: string;
  /** Where those commands run, from the top of the repository. */
  folder: string;
  /** Matches a person's own step that does this job. */
  ownStep: RegExp;
};

/** A target's root, in the repository's files. */
export type Place = { files: WorkingFiles; root: string };

export type Found = { folder: string; name: string; path: string; text: string };

/**
 * The first of the names that the root has, or else the nearest folder above it. A workspace keeps its lock file and
 * its version files at the top. `wanted` is for files that have to hold something, such as a line for one language.
 */
export async function nearest({ files, root }: Place, names: string[], wanted = /^/): Promise<Found | undefined> {
  for (const folder of new Set([root, ...ancestors(root).reverse(), ""])) {
    for (const name of names) {
      const path = fromTop(folder, name);
      const text = (await files.exists(path)) ? await files.read(path).catch(() => undefined) : undefined;
      if (text !== undefined && wanted.test(text)) return { folder, name, path, text };
    }
  }
  return undefined;
}

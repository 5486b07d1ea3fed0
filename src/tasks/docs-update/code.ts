import { posix } from "node:path";
import picomatch from "picomatch";
import { type Commit, type Files, type History, NotTextError, type PrepareInput } from "../../index.js";
import { codeOnly } from "../code-only.js";
import { codeGlobs } from "../code-option.js";
import { NOT_OURS, SOURCE, SUPPORTING, TESTS } from "../file-kinds.js";
import { otherSpellings, patternFor } from "./names.js";

const isSource = picomatch(
  [
    SOURCE,
    "**/*.{c,h,cc,cpp,hpp,scala,dart,lua,zig,hs,ml,clj,erl,jl,pl,sh,ps1,vue,svelte,proto,graphql}",
    "**/{action,openapi,swagger}.{yml,yaml,json}",
    "**/*.schema.json",
  ],
  { dot: true },
);
/** A commit's diff goes to the model, and a source file that holds secrets is hidden, as `deploy/.env.sh` is. */
const HIDDEN = ["**/.*", "**/.*/**"];
const isNotForUsers = picomatch([...NOT_OURS, ...TESTS, ...SUPPORTING, ...HIDDEN, "*.{config,conf}.*"], {
  dot: true,
});

/** Where the code has a name. A flag may be spelt otherwise there, as `dryRun` for `--dry-run`. */
export type Place = { path: string; line: number; spelling: string };

/** The code that the docs describe, for one run. Its paths are from the target's root. */
export class Code {
  /** Without their comments. No fix changes code, so each file is read once. */
  private readonly texts = new Map<string, Promise<string>>();

  private constructor(
    readonly isCode: (path: string) => boolean,
    private readonly paths: readonly string[],
    /** The second checkout that holds it, if one does. */
    private readonly folder?: string,
  ) {}

  static async open({ options, checkouts, repo }: PrepareInput<object>): Promise<Code> {
    const globs = codeGlobs(options).map((glob) => posix.normalize(glob).replace(/^\/|\/$/g, "") || ".");
    const folders = new Set(
      globs.map((glob) => checkouts.find(({ folder }) => `${glob}/`.startsWith(`${folder}/`))?.folder),
    );
    if (folders.size > 1) {
      throw new Error('The option "code" leads into several repositories. Give the target one entry for each.');
    }
    const tests = (globs.length > 0 ? globs : ["**"]).map(testFor);
    const isCode = (path: string): boolean => tests.some((test) => test(path));
    const paths = (await repo.list("**")).filter(isCode);
    if (paths.length === 0) {
      throw new Error(
        'No source file was found. Name the code\'s folders, or its files one by one, in the option "code".',
      );
    }
    return new Code(isCode, paths, [...folders][0]);
  }

  historyIn({ history, checkouts }: Pick<PrepareInput, "history" | "checkouts">): History {
    return checkouts.find(({ folder }) => folder === this.folder)?.history ?? history;
  }

  /** What a commit changed below the target's root, with paths from there. */
  changesOf({ changes }: Commit, root: string): Commit["changes"] {
    const fromRoot = (path: string): string => (this.folder ? `${this.folder}/${path}` : posix.relative(root, path));
    return changes
      .map((each) => ({ ...each, path: fromRoot(each.path) }))
      .filter(({ path }) => !path.startsWith("../"));
  }

  /**
   * Where today's code has a name, outside comments and tests. Another spelling of a flag counts only in the `likely`
   * files, since a word like `force` stands somewhere in most projects.
   */
  async find(repo: Files, name: string, likely: readonly string[]): Promise<Place | undefined> {
    const isLikely = new Set(likely);
    const first = this.paths.filter((path) => isLikely.has(path));
    for (const spelling of [name, ...otherSpellings(name)]) {
      const place = await this.search(repo, spelling, first);
      if (place) return place;
    }
    return this.search(repo, name, this.paths);
  }

  /** Whether any spelling of a name stands anywhere in today's code. */
  async mayHave(repo: Files, name: string): Promise<boolean> {
    return (await this.find(repo, name, this.paths)) !== undefined;
  }

  private async search(repo: Files, spelling: string, paths: readonly string[]): Promise<Place | undefined> {
    const pattern = patternFor(spelling);
    for (const path of paths) {
      const reading = this.texts.get(path) ?? readCode(repo, path);
      this.texts.set(path, reading);
      const text = await reading;
      const at = text.search(pattern);
      if (at >= 0) return { path, line: text.slice(0, at).split("\n").length, spelling };
    }
    return undefined;
  }
}

/** What a glob names outright is code, even a folder such as `scripts`. Below that the usual conventions hold. */
function testFor(glob: string): (path: string) => boolean {
  const { base } = picomatch.scan(glob);
  const matches = picomatch(glob === "." ? "**" : [glob, `${glob}/**`], { dot: true });
  return (path) => path === glob || (matches(path) && isSource(path) && !isNotForUsers(posix.relative(base, path)));
}

async function readCode(repo: Files, path: string): Promise<string> {
  try {
    return codeOnly(path, await repo.read(path));
  } catch (error) {
    if (error instanceof NotTextError) return "";
    throw error;
  }
}

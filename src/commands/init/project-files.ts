import { lstatSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { matcher } from "../../core/globs.js";
import { allFromRoot } from "../../core/paths.js";
import { withoutBom } from "../../core/text.js";
import type { Checkout } from "../../git/checkout.js";
import { gitList } from "../../git/run-git.js";
import type { ProjectFiles } from "../../tasks/tool-commands.js";

/** The working tree's files, but for those that git ignores, which no workflow would see. */
export class WorkingFiles implements ProjectFiles {
  constructor(
    private readonly folder: string,
    readonly paths: readonly string[],
  ) {}

  static async of(checkout: Checkout): Promise<WorkingFiles> {
    const listed = await gitList(checkout, ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]);
    const deleted = new Set(await gitList(checkout, ["ls-files", "-z", "--deleted"]));
    return new WorkingFiles(checkout.top, [...new Set(listed)].filter((path) => !deleted.has(path)).sort());
  }

  below(root: string): WorkingFiles {
    return new WorkingFiles(join(this.folder, root), allFromRoot(root, this.paths));
  }

  async list(
    globs: string | readonly string[],
    options: { ignore?: string | readonly string[] } = {},
  ): Promise<string[]> {
    return this.paths.filter(matcher([globs].flat(), [options.ignore ?? []].flat()));
  }

  async read(path: string): Promise<string> {
    return withoutBom(await readFile(join(this.folder, path), "utf8"));
  }

  async exists(path: string): Promise<boolean> {
    return this.paths.includes(path);
  }

  async kind(path: string): Promise<"file" | undefined> {
    const isFile = this.paths.includes(path) && lstatSync(join(this.folder, path), { throwIfNoEntry: false })?.isFile();
    return isFile ? "file" : undefined;
  }
}

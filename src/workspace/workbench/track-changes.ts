import { delimiter, join } from "node:path";
import { NotTextError } from "../../core/errors.js";
import { isHidden, isPortable } from "../../core/paths.js";
import { type Change, EXECUTABLE_MODE, FILE_MODE, type FileEntry, type Snapshot } from "../../core/snapshot.js";
import { decodeText } from "../../core/text.js";
import { type Store, setIndex, stage } from "../../git/private-store.js";
import { type GitContext, git, gitList, withConfig, zeroEnded } from "../../git/run-git.js";
import { entriesAt } from "../../git/working-tree.js";
import { statsOf } from "../disk-paths.js";
import { pathsOf } from "../sandbox/find-toolchains.js";

/** What commands left on the workbench. */
export type Left = {
  changes: Change[];
  /** Changed paths that a fix cannot hold, each with the reason. */
  unfit: string[];
};

/** Paths that differ from the index, each with whether it is gone. */
export type Strays = ReadonlyMap<string, "gone" | "present">;

// Whatever the user has set to make git faster, it must notice every change here.
const THOROUGH: [string, string][] = [
  ["core.sparseCheckout", "false"],
  ["core.ignoreStat", "false"],
  ["core.trustctime", "true"],
  ["core.checkStat", "default"],
];

/** Git's index of the workbench. It writes a snapshot's files there, and tells what commands did to them. */
export class BenchIndex {
  private readonly place: GitContext;

  constructor(
    private readonly store: Store,
    index: string,
    private readonly directory: string,
  ) {
    const { cwd, env } = store.overlay(index, directory);
    // Git runs outside the sandbox, among files that a model wrote. So it runs no filter, which may be a script of the
    // repository or may decrypt its secrets, and finds no program by a relative path.
    const filters = [...store.checkout.config.keys()].filter((key) =>
      /^filter\..+\.(clean|smudge|process|required)$/.test(key),
    );
    const settings = [...THOROUGH, ...filters.map((key): [string, string] => [key, ""])];
    this.place = { cwd, env: { ...withConfig(env, settings), PATH: pathsOf(env.PATH).join(delimiter) } };
  }

  async forget(paths: readonly string[]): Promise<void> {
    if (paths.length === 0) return;
    await git(this.place, ["update-index", "--force-remove", "-z", "--stdin"], { input: zeroEnded(paths) });
  }

  async write(files: Snapshot, paths: readonly string[]): Promise<void> {
    if (paths.length === 0) return;
    await this.store.save(files, paths);
    await setIndex(this.place, entriesAt(files, paths));
    await git(this.place, ["checkout-index", "--force", "-u", "-z", "--stdin"], { input: zeroEnded(paths) });
  }

  /** Leaves out what git ignores. */
  async strays(): Promise<Strays> {
    const [changed, added] = await Promise.all([
      gitList(this.place, ["diff-files", "-z", "--name-status", "--no-renames", "--ignore-submodules=dirty"]),
      gitList(this.place, ["ls-files", "-z", "--others", "--exclude-standard"]),
    ]);
    const strays = new Map<string, "gone" | "present">(added.map((path) => [path.replace(/\/$/, ""), "present"]));
    for (let at = 0; at < changed.length; at += 2)
      strays.set(changed[at + 1] ?? "", changed[at] === "D" ? "gone" : "present");
    return strays;
  }

  async collect(files: Snapshot, strays: Strays): Promise<Left> {
    const left: Left = { changes: [], unfit: [] };
    const paths = [...strays.keys()].sort();
    const isFile = (path: string): boolean => {
      const stats = strays.get(path) === "present" && !isHidden(path) ? statsOf(join(this.directory, path)) : undefined;
      return stats !== undefined && (stats.isFile() || stats.isSymbolicLink());
    };
    const present = paths.filter(isFile);
    const staged = present.length > 0 ? await stage(this.place, present) : undefined;
    for (const path of paths) {
      const found = await this.changeAt(files, path, strays.get(path) === "gone" ? null : staged?.get(path));
      if (typeof found === "string") left.unfit.push(`${path} ${found}`);
      else if (found) left.changes.push(found);
    }
    return left;
  }

  /** A change, the reason why a fix cannot hold it, or nothing. `after` is null for a path that is gone. */
  private async changeAt(
    files: Snapshot,
    path: string,
    after?: FileEntry | null,
  ): Promise<Change | string | undefined> {
    const before = files.entry(path);
    if (after && before?.id === after.id && before.mode === after.mode) return undefined;
    if (isHidden(path)) return "is protected";
    if (before && files.kind(path) !== "file") return "is not a regular file";
    if (after === null) return { path, content: null };
    if (after?.mode !== FILE_MODE && after?.mode !== EXECUTABLE_MODE) return "is not a regular file";
    if (!before && !isPortable(path)) return "is not a portable file name";
    try {
      return { path, content: decodeText(await this.store.blobs.read(after.id), path), mode: after.mode };
    } catch (error) {
      if (error instanceof NotTextError) return error.reason;
      throw error;
    }
  }
}

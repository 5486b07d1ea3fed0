import { delimiter, join } from "node:path";
import { NotTextError } from "../../core/errors.js";
import { isHidden, isPortable } from "../../core/paths.js";
import { type Change, EXECUTABLE_MODE, FILE_MODE, type FileEntry, type Snapshot } from "../../core/snapshot.js";
import { decodeText } from "../../core/text.js";
import { type Store, setIndex, stage } from "../../git/private-store.js";
import { type GitContext, git, gitList, withConfig, zeroEnded } from "../../git/run-git.js";
import { entriesAt } from "../../git/working-tree.js";
import { absolutePathsIn, statsOf } from "../disk-paths.js";

/** What commands left on the workbench. */
export type WorkbenchChanges = {
  changes: Change[];
  /** Changed paths that a fix cannot hold, each with the reason. */
  forbidden: string[];
};

/** Paths that differ from the index, each with whether it is gone. */
type ChangedPaths = ReadonlyMap<string, "gone" | "present">;

type PathChange =
  | { kind: "unchanged" }
  | { kind: "changed"; change: Change }
  /** A fix cannot hold it. */
  | { kind: "forbidden"; reason: string };

// Whatever the user has set to make git faster, it must notice every change here.
const NOTICE_EVERY_CHANGE: [string, string][] = [
  ["core.sparseCheckout", "false"],
  ["core.ignoreStat", "false"],
  ["core.trustctime", "true"],
  ["core.checkStat", "default"],
];

/** Git's index of the workbench. It writes a snapshot's files there, and tells what commands did to them. */
export class WorkbenchIndex {
  private readonly gitContext: GitContext;

  constructor(
    private readonly store: Store,
    indexFile: string,
    private readonly directory: string,
  ) {
    const { cwd, env } = store.overlay(indexFile, directory);
    // Git runs outside the sandbox, among files that a model wrote. So it runs no filter, which may be a script of the
    // repository or may decrypt its secrets, and finds no program by a relative path.
    const filters = [...store.checkout.config.keys()].filter((key) =>
      /^filter\..+\.(clean|smudge|process|required)$/.test(key),
    );
    const settings = [...NOTICE_EVERY_CHANGE, ...filters.map((key): [string, string] => [key, ""])];
    this.gitContext = { cwd, env: { ...withConfig(env, settings), PATH: absolutePathsIn(env.PATH).join(delimiter) } };
  }

  async forget(paths: readonly string[]): Promise<void> {
    if (paths.length === 0) return;
    await git(this.gitContext, ["update-index", "--force-remove", "-z", "--stdin"], { input: zeroEnded(paths) });
  }

  async write(files: Snapshot, paths: readonly string[]): Promise<void> {
    if (paths.length === 0) return;
    await this.store.save(files, paths);
    await setIndex(this.gitContext, entriesAt(files, paths));
    await git(this.gitContext, ["checkout-index", "--force", "-u", "-z", "--stdin"], { input: zeroEnded(paths) });
  }

  /** Tells the index that these files have a new time, or it would list them as changed. */
  async refresh(paths: readonly string[]): Promise<void> {
    if (paths.length === 0) return;
    await git(this.gitContext, ["update-index", "-z", "--stdin"], { input: zeroEnded(paths) });
  }

  /** Leaves out what git ignores. */
  async changedPaths(): Promise<ChangedPaths> {
    const [changed, added] = await Promise.all([
      gitList(this.gitContext, ["diff-files", "-z", "--name-status", "--no-renames", "--ignore-submodules=dirty"]),
      gitList(this.gitContext, ["ls-files", "-z", "--others", "--exclude-standard"]),
    ]);
    const paths = new Map<string, "gone" | "present">();
    for (const path of added) paths.set(path.replace(/\/$/, ""), "present");
    // The list alternates between a status letter and a path.
    for (let index = 0; index < changed.length; index += 2) {
      const [status, path = ""] = changed.slice(index, index + 2);
      paths.set(path, status === "D" ? "gone" : "present");
    }
    return paths;
  }

  async readChanges(files: Snapshot, changedPaths: ChangedPaths): Promise<WorkbenchChanges> {
    const paths = [...changedPaths.keys()].sort();
    const toStage = paths.filter((path) => changedPaths.get(path) === "present" && this.canStage(path));
    const staged = toStage.length > 0 ? await stage(this.gitContext, toStage) : undefined;
    const left: WorkbenchChanges = { changes: [], forbidden: [] };
    for (const path of paths) {
      const after = changedPaths.get(path) === "gone" ? null : staged?.get(path);
      const result = await this.changeAt(files, path, after);
      if (result.kind === "changed") left.changes.push(result.change);
      if (result.kind === "forbidden") left.forbidden.push(`${path} ${result.reason}`);
    }
    return left;
  }

  private canStage(path: string): boolean {
    if (isHidden(path)) return false;
    const stats = statsOf(join(this.directory, path));
    return stats !== undefined && (stats.isFile() || stats.isSymbolicLink());
  }

  /** `after` is null for a path that is gone, and undefined for one that could not be staged. */
  private async changeAt(files: Snapshot, path: string, after: FileEntry | null | undefined): Promise<PathChange> {
    const forbidden = (reason: string): PathChange => ({ kind: "forbidden", reason });
    const before = files.entry(path);
    if (after && before?.id === after.id && before.mode === after.mode) return { kind: "unchanged" };
    if (isHidden(path)) return forbidden("is protected");
    if (before && files.kind(path) !== "file") return forbidden("is not a regular file");
    if (after === null) return { kind: "changed", change: { path, content: null } };
    if (after?.mode !== FILE_MODE && after?.mode !== EXECUTABLE_MODE) return forbidden("is not a regular file");
    if (!before && !isPortable(path)) return forbidden("is not a portable file name");
    try {
      const content = decodeText(await this.store.blobs.read(after.id), path);
      return { kind: "changed", change: { path, content, mode: after.mode } };
    } catch (error) {
      if (error instanceof NotTextError) return forbidden(error.reason);
      throw error;
    }
  }
}

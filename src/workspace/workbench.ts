import { existsSync, mkdirSync, realpathSync, symlinkSync } from "node:fs";
import { dirname, isAbsolute, join } from "node:path";
import pLimit from "p-limit";
import { NotTextError } from "../core/errors.js";
import { ancestors, isHidden, matcher } from "../core/paths.js";
import { type Change, EXECUTABLE_MODE, FILE_MODE, type Snapshot } from "../core/snapshot.js";
import { decodeText } from "../core/text.js";
import { type GitPlace, git, gitList, withConfig, zeroEnded } from "../git/process.js";
import { type Store, setIndex, stage } from "../git/store.js";
import { entriesAt } from "../git/working-tree.js";
import { Extras, isDependency, removeInside } from "./extras.js";

export type Visit = {
  /** One hook's call. Its commands see what its earlier ones left in ignored directories. */
  visitor: object;
  /** Task code is trusted, and what it builds stays. The agent's `bash` and a shell `verify` are not. */
  trusted: boolean;
  /** Whether changes count towards a fix. Otherwise they are dropped. */
  collect: boolean;
};

export type Left = {
  changes: Change[] /** Changed paths that a fix cannot hold, each with the reason. */;
  unfit: string[];
};

const IGNORED = ["ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory"];

/** A private copy of the checkout for commands. It is copied once, and after that only brought to each snapshot. */
export class Workbench {
  readonly directory: string;
  private readonly place: GitPlace;
  private readonly extras: Extras;
  private readonly oneAtATime = pLimit(1);
  private at?: Snapshot;
  /** Paths that the last command changed. */
  private strayed: string[] = [];
  /** Paths that are copied from the checkout or redirected, and so are not in our index. */
  private readonly foreign = new Set<string>();
  private taintedBy?: object;
  private unkept = false;

  constructor(
    private readonly store: Store,
    /** Ignored paths that the task asked for, from the top of the repository. */
    private readonly named: readonly string[],
    mountedAtCheckout: boolean,
  ) {
    const home = store.scratch("workbench");
    for (const folder of ["files", "kept"]) mkdirSync(join(home, folder), { recursive: true });
    this.directory = realpathSync(join(home, "files"));
    const { cwd, env } = store.overlay(join(home, "index"), this.directory);
    this.place = {
      cwd,
      env: withConfig(env, [
        ["core.sparseCheckout", "false"],
        ["core.ignoreStat", "false"],
      ]),
    };
    const { top } = store.checkout;
    this.extras = new Extras(
      top,
      this.directory,
      realpathSync(join(home, "kept")),
      mountedAtCheckout ? top : this.directory,
    );
  }

  /** Gives `use` the workbench to itself, brought to the snapshot that `current` gives when its turn comes. */
  visit<T>(current: () => Snapshot, visit: Visit, use: () => Promise<T>, onLeave: (left: Left) => void): Promise<T> {
    return this.oneAtATime(async () => {
      const files = current();
      await this.bringTo(files);
      await this.admit(visit);
      try {
        return await use();
      } finally {
        await this.noteStrays();
        if (visit.collect) onLeave(await this.collect(files));
      }
    });
  }

  /** The folder that holds the version of an ignored path that task code built, if it built one. */
  builtAt(path: string): string | undefined {
    if (this.taintedBy) return this.extras.keptAt(path);
    return existsSync(join(this.directory, path)) ? this.directory : undefined;
  }

  private async admit({ visitor, trusted }: Visit): Promise<void> {
    if (this.taintedBy && this.taintedBy !== visitor) {
      this.extras.restore(await this.extraRoots());
      this.taintedBy = undefined;
    }
    if (this.taintedBy) return;
    if (!trusted && this.unkept) this.extras.keep(await this.extraRoots());
    this.unkept = trusted;
    if (!trusted) this.taintedBy = visitor;
  }

  private async extraRoots(): Promise<string[]> {
    const listed = (await gitList(this.place, IGNORED)).map((path) => path.replace(/\/$/, ""));
    const roots = new Set([...listed, ...this.foreign, ".git"]);
    return [...roots].filter((path) => !ancestors(path).some((ancestor) => roots.has(ancestor)));
  }

  private async bringTo(files: Snapshot): Promise<void> {
    const first = !this.at;
    const differing = this.at ? files.differences(this.at) : files.paths();
    const paths = [...new Set([...differing, ...this.strayed])].sort();
    if (!first && paths.length > 0) {
      for (const path of paths) this.remove(path);
      await git(this.place, ["update-index", "--force-remove", "-z", "--stdin"], { input: zeroEnded(paths) });
    }
    const ordinary: string[] = [];
    for (const path of paths) {
      if (files.entry(path) && !isHidden(path) && !(await this.placeForeign(files, path))) ordinary.push(path);
    }
    if (ordinary.length > 0) {
      await this.store.save(files, ordinary);
      await setIndex(this.place, entriesAt(files, ordinary));
      await git(this.place, ["checkout-index", "--force", "-u", "-z", "--stdin"], { input: zeroEnded(ordinary) });
    }
    [this.at, this.strayed] = [files, []];
    if (first) await this.copyDependencies();
  }

  private remove(path: string): void {
    removeInside(this.directory, path);
    this.foreign.delete(path);
  }

  private async placeForeign(files: Snapshot, path: string): Promise<boolean> {
    const kind = files.kind(path);
    if (kind === "lfs" || kind === "submodule") this.extras.copy(path, false);
    else if (kind === "link") {
      const target = (await files.bytes(path)).toString();
      if (!isAbsolute(target)) return false;
      mkdirSync(dirname(join(this.directory, path)), { recursive: true });
      symlinkSync(this.extras.redirect(path, target), join(this.directory, path));
      this.unkept = true;
    } else return false;
    this.foreign.add(path);
    return true;
  }

  private async copyDependencies(): Promise<void> {
    const isNamed = matcher(this.named);
    for (const listed of await gitList(this.store.checkout, IGNORED)) {
      const path = listed.replace(/\/$/, "");
      if (isHidden(path) || this.at?.kind(path)) continue;
      if (isNamed(path) || isDependency(listed)) {
        this.extras.copy(path, isNamed(path));
        this.foreign.add(path);
      }
      // Git lists an ignored directory as a whole, and the task may have named just one file in it.
      for (const named of this.named) if (named.startsWith(`${path}/`)) this.extras.copy(named, true);
    }
  }

  private async noteStrays(): Promise<void> {
    const listed = await gitList(this.place, ["ls-files", "-z", "--modified", "--others", "--exclude-standard"]);
    this.strayed = [...new Set(listed.map((path) => path.replace(/\/$/, "")))]
      .filter((path) => ![path, ...ancestors(path)].some((part) => this.foreign.has(part)))
      .sort();
  }

  private async collect(files: Snapshot): Promise<Left> {
    const left: Left = { changes: [], unfit: [] };
    if (this.strayed.length === 0) return left;
    const deleted = new Set(await gitList(this.place, ["diff-files", "-z", "--name-only", "--diff-filter=D"]));
    const present = this.strayed.filter(
      (path) => !deleted.has(path) && !existsSync(join(this.directory, path, ".git")),
    );
    const staged = present.length > 0 ? await stage(this.place, present) : undefined;
    for (const path of this.strayed) {
      const [before, after] = [files.entry(path), deleted.has(path) ? undefined : staged?.get(path)];
      if (after && before?.id === after.id && before.mode === after.mode) continue;
      const regular =
        (!before || files.kind(path) === "file") &&
        (after?.mode === FILE_MODE || after?.mode === EXECUTABLE_MODE || deleted.has(path));
      if (isHidden(path)) left.unfit.push(`${path} is protected`);
      else if (!regular) left.unfit.push(`${path} is not a regular file`);
      else if (!after) left.changes.push({ path, content: null });
      else {
        try {
          left.changes.push({
            path,
            content: decodeText(await this.store.blobs.read(after.id), path),
            mode: after.mode,
          });
        } catch (error) {
          if (!(error instanceof NotTextError)) throw error;
          left.unfit.push(`${path} ${error.reason}`);
        }
      }
    }
    return left;
  }
}

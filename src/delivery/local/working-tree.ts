import { existsSync, rmSync } from "node:fs";
import { join, posix } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { UserError } from "../../core/errors.js";
import { hash } from "../../core/hash.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import type { StoredSettings } from "../../core/stored-settings.js";
import { plural } from "../../core/text.js";
import { headCommit, isOn } from "../../git/checkout.js";
import type { Store } from "../../git/private-store.js";
import { forgetWorkingTree, snapshotWorkingTree } from "../../git/working-tree.js";
import { apply } from "../../state/apply.js";
import type { PastEdit } from "../../state/entry.js";
import { isIntact } from "../../state/fix-in-files.js";
import { parseFindingsFile, parseState, readEditHistories } from "../../state/format/read-state.js";
import type { StateFiles } from "../../state/format/state-files.js";
import { unmaskSteps } from "../../state/mask-changes.js";
import type { Step } from "../../state/step.js";
import { removeMergedFixes } from "../../state/transitions/fixes.js";
import { fixesOf, type State, type World } from "../../state/world.js";
import type { Delivery, Destination, StartingPoint } from "../destination.js";
import { localStateDirectories, stateFilesOnDisk, withSparseFiles } from "./find-state-files.js";
import { JournalFile } from "./journal-file.js";
import { lock } from "./lock.js";
import { diskHolds, readOnDisk, rollBack, writeTogether } from "./write-together.js";

export type LocalOptions = {
  /** Default: those that the ledger holds. */
  settings?: StoredSettings;
  /** Takes no lock and writes nothing. */
  readOnly?: boolean;
  /** Keeps findings whose fixes are committed, since a reviewer on the report branch has them in HEAD. */
  forReview?: boolean;
};

/** `stateFiles` are those `onDisk`, and any that a sparse checkout leaves out. */
type LocalState = { world: World; stateFiles: StateFiles; onDisk: StateFiles };

const MOST_TRIES = 10;

/** The destination of a local run. Fixes and state are left in the working tree; the index and the branches are not touched. */
export class WorkingTree implements Destination {
  private readonly top: string;
  private readonly folder: string;
  private readonly journal: JournalFile;
  private readonly undoFile: string;
  private start?: World;
  private parsed?: { stateFiles: StateFiles; state: State };
  private release?: () => void;

  constructor(
    private readonly store: Store,
    /** The instance's state directory, from the top of the repository. */
    private readonly directory: string,
    private readonly options: LocalOptions,
  ) {
    this.top = store.checkout.top;
    this.folder = join(store.checkout.gitDirectory, `ai-tasks-${posix.basename(directory)}-${hash(directory)}`);
    this.journal = new JournalFile(join(this.folder, "journal.jsonl"));
    this.undoFile = join(this.folder, "undo.json");
  }

  async open(): Promise<StartingPoint> {
    if (!this.options.readOnly) {
      this.release = lock(join(this.folder, "lock"), posix.basename(this.directory));
      // The journal is deleted only once every file is written. So with both files there, a run was killed while writing.
      if (existsSync(this.undoFile) && this.journal.exists) {
        rollBack(this.top, this.undoFile);
        forgetWorkingTree(this.store);
      }
      rmSync(this.undoFile, { force: true });
    }
    this.journal.load();
    const snapshotIsOlderThanLock = this.store.workingTree !== undefined;
    this.start = (await this.read()).world;
    // A snapshot that was begun before we had the lock may lack a fix of another run, which would then look undone.
    if (snapshotIsOlderThanLock && !showsEveryFix(this.start)) this.start = (await this.readAfresh()).world;
    this.journal.steps = await unmaskSteps(this.journal.steps, this.start.files);
    return { world: apply(this.start, this.journal.steps).world, blocked: false };
  }

  async begin(): Promise<void> {}

  async save(steps: Step[]): Promise<void> {
    this.journal.append(steps);
  }

  otherTasksEdits(): Promise<PastEdit[]> {
    const files = this.start?.files;
    const others = localStateDirectories(this.top, files, posix.dirname(this.directory));
    return readEditHistories(
      others.filter((each) => each !== this.directory),
      async (path) => readOnDisk(this.top, path)?.bytes ?? (files?.entry(path) && files.bytes(path)),
    );
  }

  async deliver(): Promise<Delivery> {
    const { steps } = this.journal;
    if (this.start && (steps.length === 0 || this.options.readOnly)) {
      return { world: apply(this.start, steps).world, applied: [], delivered: "nothing", problems: [], notes: [] };
    }
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const delivery = await this.tryToDeliver();
      if (delivery) return delivery;
    }
    throw new UserError(
      "Files kept changing while the fixes were written. The work is saved, and the next run delivers it.",
    );
  }

  /** Undefined if a person saved one of the files in the moment between reading and writing. */
  private async tryToDeliver(): Promise<Delivery | undefined> {
    // An idle run does not load this.
    const { readUnchanged, stateWrites, writesBetween } = await import("./plan-writes.js");
    const { steps } = this.journal;
    const touched = [...new Set(steps.flatMap(({ changes }) => changes.map(({ path }) => path)))];
    // Only a fix needs the newest files. A judging is good whatever has changed, since its baseline names the text.
    const local = await (touched.length > 0 ? this.readAfresh() : this.read());
    const { files } = local.world;
    const onDisk = await readUnchanged(this.store.checkout, files, touched);
    // Where the disk holds something other than the snapshot, we put in a content that no step can need. A step that
    // would write there is then stale.
    const start = files.with(touched.filter((path) => !onDisk.has(path)).map((path) => ({ path, content: "\0" })));
    const { world, applied, stale } = apply({ ...local.world, files: start }, steps);

    const writes = await writesBetween(this.store, start, world.files, onDisk);
    const { top, directory, options } = this;
    if (applied.length > 0) writes.push(...stateWrites({ top, directory }, world, options.settings, local));
    if (!writes.every(({ path, was }) => diskHolds(this.top, path, was))) return undefined;
    const written = writeTogether(this.top, this.undoFile, writes, () => this.journal.clear());
    forgetWorkingTree(this.store);
    if (!written) return undefined;

    const lost = stale.filter(({ changes }) => changes.length > 0).length;
    const note = `${plural(lost, "fix was", "fixes were")} left out, because files changed during the run. The next run takes those units again.`;
    const delivered = applied.length > 0 ? "working tree" : "nothing";
    return { world, applied, delivered, problems: [], notes: lost > 0 ? [note] : [] };
  }

  private async read(): Promise<LocalState> {
    const snapshot = snapshotWorkingTree(this.store);
    // Git lists the files while we parse the state.
    const [files, { state, ...read }] = await Promise.all([snapshot, this.readState(snapshot)]);
    const world = { ...state, files };
    const removesMerged = !this.options.forReview && hasFixedFinding(world);
    return { ...read, world: removesMerged ? removeMergedFixes(world, await this.committedFindings()) : world };
  }

  private async readState(snapshot: Promise<Snapshot>): Promise<Omit<LocalState, "world"> & { state: State }> {
    const onDisk = stateFilesOnDisk(this.top, this.directory);
    const sparse = isOn(this.store.checkout, "core.sparsecheckout");
    const stateFiles = sparse ? await withSparseFiles(onDisk, await snapshot, this.directory) : onDisk;
    if (!this.parsed || !isDeepStrictEqual(this.parsed.stateFiles, stateFiles)) {
      this.parsed = { stateFiles, state: parseState(this.directory, stateFiles) };
    }
    return { onDisk, ...this.parsed };
  }

  private readAfresh(): Promise<LocalState> {
    forgetWorkingTree(this.store);
    return this.read();
  }

  /** The working tree as it is now, with the journal applied. */
  async reread(): Promise<World> {
    return apply((await this.readAfresh()).world, this.journal.steps).world;
  }

  /** The findings in the state at HEAD. A fix among them is merged. */
  async committedFindings(): Promise<StoredFinding[]> {
    const head = await headCommit(this.store.checkout);
    const [committed] = head ? (await this.store.entriesOf(head, `${this.directory}/open.json`)).values() : [];
    const bytes = committed && (await this.store.blobs.read(committed.id));
    try {
      return parseFindingsFile(this.directory, bytes);
    } catch {
      // The file was committed broken and has been mended since, so it says nothing of what is merged.
      return [];
    }
  }

  close(): void {
    this.journal.close();
    this.release?.();
    this.release = undefined;
  }
}

function hasFixedFinding({ units }: World): boolean {
  for (const { findings } of units.values()) if (findings?.some(({ fix }) => fix)) return true;
  return false;
}

/** Whether each file that was fixed is as its latest fix left it. */
function showsEveryFix(world: World): boolean {
  const latest = new Map(fixesOf(world).flatMap(({ fix }) => fix.patches.map((patch) => [patch.path, patch])));
  return isIntact([...latest.values()], world.files);
}

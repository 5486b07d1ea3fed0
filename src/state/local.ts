import {
  appendFileSync,
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmdirSync,
  rmSync,
  truncateSync,
} from "node:fs";
import { join, posix } from "node:path";
import type { OpenFinding, StoredSettings, Trace } from "../core/entry.js";
import { blobId, hash } from "../core/hash.js";
import { EXECUTABLE_MODE, type Snapshot } from "../core/snapshot.js";
import { plural } from "../core/text.js";
import { apply, findingsOf, type Step, type World } from "../core/world.js";
import { headCommit } from "../git/checkout.js";
import { git } from "../git/process.js";
import type { Store } from "../git/store.js";
import { convertForWorkingTree, snapshotWorkingTree } from "../git/working-tree.js";
import { isStateFile, parseFindings, parseState, type StateFiles } from "./files.js";
import { retire } from "./fixes.js";
import { formatSteps, parseSteps } from "./journal.js";
import { lock } from "./lock.js";
import type { Delivery, Opened, Place } from "./place.js";
import { defaultSettings, projectState, stateDirectories, tracesIn } from "./stored.js";
import { type OnDisk, readOnDisk, rollBack, sameBytes, type Write, writeTogether } from "./transaction.js";

export type LocalOptions = {
  /** Default: those that the ledger holds. */
  settings?: StoredSettings;
  /** Takes no lock and writes nothing. */
  readOnly?: boolean;
  /** Keeps findings whose fixes are committed, since a reviewer on the report branch has them in HEAD. */
  forReview?: boolean;
};

/** The working tree as a place: fixes and state are left in it, and neither the index nor any branch is touched. */
export class WorkingTree implements Place {
  private readonly folder: string;
  private readonly journalFile: string;
  private readonly undoFile: string;
  private steps: Step[] = [];
  private start?: World;
  private release?: () => void;

  constructor(
    private readonly store: Store,
    /** The instance's state directory, from the top of the repository. */
    private readonly directory: string,
    private readonly options: LocalOptions,
  ) {
    this.folder = join(store.checkout.gitDirectory, `ai-tasks-${posix.basename(directory)}-${hash(directory)}`);
    this.journalFile = join(this.folder, "journal.jsonl");
    this.undoFile = join(this.folder, "undo.json");
  }

  async open(): Promise<Opened> {
    if (!this.options.readOnly) {
      mkdirSync(this.folder, { recursive: true });
      this.release = lock(join(this.folder, "lock"), posix.basename(this.directory));
      // The journal is deleted only once every file is written.
      if (existsSync(this.undoFile) && existsSync(this.journalFile)) rollBack(this.store.checkout.top, this.undoFile);
      rmSync(this.undoFile, { force: true });
    }
    if (existsSync(this.journalFile)) {
      const bytes = readFileSync(this.journalFile);
      this.steps = parseSteps(this.journalFile, bytes.toString());
      if (!this.options.readOnly) truncateSync(this.journalFile, bytes.lastIndexOf("\n") + 1);
    }
    this.start = (await this.read()).world;
    return { world: apply(this.start, this.steps).world, pending: 0, blocked: false };
  }

  async begin(): Promise<void> {}

  async save(steps: Step[]): Promise<void> {
    appendFileSync(this.journalFile, formatSteps(steps));
    for (const step of steps) this.steps.push(step);
  }

  otherTraces(): Promise<Trace[]> {
    const { top } = this.store.checkout;
    const others = localStateDirectories(top, this.start?.files, posix.dirname(this.directory)).filter(
      (each) => each !== this.directory,
    );
    return tracesIn(others, async (path) => readOnDisk(top, path)?.bytes);
  }

  async deliver(): Promise<Delivery> {
    const nothing = { applied: [], delivered: "nothing" as const, problems: [], notes: [] };
    if (this.start && (this.steps.length === 0 || this.options.readOnly))
      return { ...nothing, world: apply(this.start, this.steps).world };
    for (;;) {
      const delivery = await this.tryToDeliver();
      if (delivery) return delivery;
    }
  }

  /** Undefined if a person saved one of the files in the moment between reading and writing. */
  private async tryToDeliver(): Promise<Delivery | undefined> {
    const { top } = this.store.checkout;
    const { world: found, stateFiles } = await this.read();
    const touched = [...new Set(this.steps.flatMap(({ changes }) => changes.map(({ path }) => path)))];
    const onDisk = new Map<string, OnDisk>();
    const hidden: string[] = [];
    for (const path of touched.filter((each) => ["file", undefined].includes(found.files.kind(each)))) {
      onDisk.set(path, readOnDisk(top, path));
      if (!(await this.matches(found.files, path, onDisk.get(path) ?? null))) hidden.push(path);
    }
    // Git does not see an edit to a file marked assume-unchanged, nor a file that it ignores. No step needs this content.
    const start = { ...found, files: found.files.with(hidden.map((path) => ({ path, content: "\0" }))) };
    const { world, applied, stale } = apply(start, this.steps);

    const changed = world.files.differences(start.files);
    const converted = await convertForWorkingTree(
      this.store,
      world.files,
      changed.filter((path) => world.files.entry(path)),
    );
    const writes: Write[] = [];
    for (const path of changed) {
      const [was = null, bytes] = [onDisk.get(path), converted.get(path)];
      const now = bytes && {
        bytes: keepLineEnds(was, bytes, await world.files.bytes(path)),
        mode: modeFor(was, start.files, world.files, path),
      };
      writes.push({ path, was, now: now ?? null });
    }
    const settings = this.options.settings ?? world.memory.settings ?? defaultSettings(posix.basename(this.directory));
    for (const { path, content } of applied.length > 0
      ? projectState(this.directory, world, settings, stateFiles)
      : []) {
      const bytes = stateFiles.get(path.slice(this.directory.length + 1));
      const mode = readOnDisk(top, path)?.mode ?? 0o666;
      writes.push({
        path,
        was: bytes ? { bytes, mode } : null,
        now: content === null ? null : { bytes: Buffer.from(content), mode },
      });
    }
    if (!writes.every(({ path, was }) => sameBytes(readOnDisk(top, path), was))) return undefined;
    writeTogether(top, this.undoFile, writes, () => rmSync(this.journalFile));
    this.steps = [];

    const lost = stale.filter(({ changes }) => changes.length > 0).length;
    const notes =
      lost > 0
        ? [
            `${plural(lost, "fix was", "fixes were")} left out, because files changed during the run. The next run takes those units again.`,
          ]
        : [];
    return { world, applied, delivered: applied.length > 0 ? "working tree" : "nothing", problems: [], notes };
  }

  private async matches(files: Snapshot, path: string, file: OnDisk): Promise<boolean> {
    const { checkout } = this.store;
    // A sparse checkout lacks files that the snapshot has.
    if (!file || blobId(file.bytes, checkout.format) === files.blob(path)) return true;
    if (!files.entry(path)) return false;
    const withLf = Buffer.from(file.bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
    if (blobId(withLf, checkout.format) === files.blob(path)) return true;
    return (
      (await git(checkout, ["hash-object", "--stdin", `--path=${path}`], { input: file.bytes })) === files.blob(path)
    );
  }

  private async read(): Promise<{ world: World; stateFiles: StateFiles }> {
    // Git works while we parse.
    const [files, { state, stateFiles }] = await Promise.all([
      snapshotWorkingTree(this.store),
      (async () => {
        const stateFiles = readStateFiles(this.store.checkout.top, this.directory);
        return { stateFiles, state: parseState(this.directory, stateFiles) };
      })(),
    ]);
    const world = { ...state, files };
    const retires = !this.options.forReview && findingsOf(state).some(({ fix }) => fix);
    return { world: retires ? retire(world, await this.committedFindings()) : world, stateFiles };
  }

  /** The working tree as it is now, with the journal applied. */
  async reread(): Promise<World> {
    return apply((await this.read()).world, this.steps).world;
  }

  async committedFindings(): Promise<OpenFinding[]> {
    const head = await headCommit(this.store.checkout);
    const [committed] = head ? (await this.store.entriesOf(head, `${this.directory}/open.json`)).values() : [];
    const bytes = committed && (await this.store.blobs.read(committed.id));
    try {
      return parseFindings(this.directory, bytes);
    } catch {
      // The file was committed broken and has been mended since, so it says nothing of what is merged.
      return [];
    }
  }

  close(): void {
    if (!this.release) return;
    this.release();
    if (readdirSync(this.folder).length === 0) rmdirSync(this.folder);
  }
}

/** Git may be told to ignore state that is only used locally, so the state folder is listed as well. */
export function localStateDirectories(top: string, files: Snapshot | undefined, folder: string): string[] {
  return [
    ...new Set([
      ...(files ? stateDirectories(files) : []),
      ...namesIn(join(top, folder), true).map((name) => `${folder}/${name}`),
    ]),
  ].sort();
}

function namesIn(folder: string, directories: boolean): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) =>
    entry.isDirectory() === directories ? entry.name : [],
  );
}

function readStateFiles(top: string, directory: string): StateFiles {
  const decisions = namesIn(join(top, directory, "decisions"), false).map((name) => `decisions/${name}`);
  const files = new Map<string, Buffer>();
  for (const name of ["baseline.json", "open.json", "ledger.json", "report.md", ...decisions].filter(isStateFile)) {
    const file = readOnDisk(top, `${directory}/${name}`);
    if (file) files.set(name, file.bytes);
  }
  return files;
}

/** Where git normalises line ends, it accepts a file with either, but checks out only one. The file keeps those that it had. */
function keepLineEnds(was: OnDisk, converted: Buffer, blob: Buffer): Buffer {
  const crlf = Buffer.from(blob.toString("latin1").replaceAll("\n", "\r\n"), "latin1");
  if (!was?.bytes.includes("\n") || blob.includes("\r") || !(converted.equals(blob) || converted.equals(crlf)))
    return converted;
  if (!was.bytes.includes("\r")) return blob;
  return /(?<!\r)\n/.test(was.bytes.toString("latin1")) ? converted : crlf;
}

function modeFor(was: OnDisk, before: Snapshot, after: Snapshot, path: string): number {
  const executable = after.entry(path)?.mode === EXECUTABLE_MODE;
  if (!was) return executable ? 0o777 : 0o666;
  if (before.entry(path)?.mode === after.entry(path)?.mode) return was.mode;
  return executable ? was.mode | ((was.mode & 0o444) >> 2) : was.mode & ~0o111;
}

import { posix } from "node:path";
import { UserError } from "../../core/errors.js";
import { blobId } from "../../core/hash.js";
import { EXECUTABLE_MODE, type Snapshot } from "../../core/snapshot.js";
import { defaultSettings, type StoredSettings } from "../../core/stored-settings.js";
import { keepLineEnds, withLf } from "../../diff/line-ends.js";
import { type Checkout, isOn } from "../../git/checkout.js";
import type { Store } from "../../git/private-store.js";
import { git } from "../../git/run-git.js";
import { convertForWorkingTree } from "../../git/working-tree.js";
import type { StateFiles } from "../../state/format/state-files.js";
import { stateFileChanges } from "../../state/format/write-state.js";
import type { State } from "../../state/world.js";
import { type OnDisk, readOnDisk, type Write } from "./write-together.js";

/**
 * What the disk holds at each of these paths. A path is left out if that is not what the snapshot says: git ignores the
 * file, it lies behind a link, or a person saved it a moment ago.
 */
export async function readUnchanged(
  checkout: Checkout,
  files: Snapshot,
  paths: readonly string[],
): Promise<Map<string, OnDisk>> {
  const found = new Map<string, OnDisk>();
  for (const path of paths) {
    try {
      const file = readOnDisk(checkout.top, path);
      if (await matchesSnapshot(checkout, files, path, file)) found.set(path, file);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
  return found;
}

async function matchesSnapshot(checkout: Checkout, files: Snapshot, path: string, file: OnDisk): Promise<boolean> {
  const id = files.blob(path);
  // A sparse checkout lacks files that the snapshot has.
  if (!file) return id === null || isOn(checkout, "core.sparsecheckout");
  if (id === null) return false;
  if (blobId(file.bytes, checkout.format) === id) return true;
  // Line ends are the usual reason for a difference, and trying them here saves starting git.
  const bytesWithLf = Buffer.from(withLf(file.bytes.toString("latin1")), "latin1");
  if (blobId(bytesWithLf, checkout.format) === id) return true;
  return (await git(checkout, ["hash-object", "--stdin", `--path=${path}`], { input: file.bytes })) === id;
}

/** The writes that turn the working tree from one snapshot into another, through git's own conversions. */
export async function writesBetween(
  store: Store,
  before: Snapshot,
  after: Snapshot,
  onDisk: ReadonlyMap<string, OnDisk>,
): Promise<Write[]> {
  const changed = after.differences(before);
  const present = changed.filter((path) => after.entry(path));
  const converted = await convertForWorkingTree(store, after, present);
  const writes: Write[] = [];
  for (const path of changed) {
    const was = onDisk.get(path) ?? null;
    let bytes = converted.get(path);
    // If the blob itself holds CRLF, git converts nothing, and the fix has already chosen the line ends.
    if (was && bytes && !(await before.bytes(path)).includes("\r\n")) {
      bytes = withLineEndsFromDisk({ onDisk: was.bytes, blob: await after.bytes(path), converted: bytes });
    }
    const now = bytes ? { bytes, mode: modeFor(was, before, after, path) } : null;
    writes.push({ path, was, now });
  }
  return writes;
}

/** The writes that store a state. `stateFiles` are those `onDisk`, and any that a sparse checkout leaves out. */
export function stateWrites(
  { top, directory }: { top: string; directory: string },
  state: State,
  given: StoredSettings | undefined,
  { stateFiles, onDisk }: { stateFiles: StateFiles; onDisk: StateFiles },
): Write[] {
  const settings = given ?? state.memory.settings ?? defaultSettings(posix.basename(directory));
  return stateFileChanges(directory, state, settings, stateFiles).map(({ path, content }) => {
    const bytes = onDisk.get(path.slice(directory.length + 1));
    const mode = readOnDisk(top, path)?.mode ?? 0o666;
    return {
      path,
      was: bytes ? { bytes, mode } : null,
      now: content === null ? null : { bytes: Buffer.from(content), mode },
    };
  });
}

/**
 * Where git normalises line ends, it accepts a file with any mix of them, but checks out only one kind. Writing git's
 * conversion of the new blob would then change lines that the fix did not touch.
 */
function withLineEndsFromDisk(file: { onDisk: Buffer; blob: Buffer; converted: Buffer }): Buffer {
  // Latin-1 keeps every byte as it is.
  const oldText = file.onDisk.toString("latin1");
  const newText = file.blob.toString("latin1");
  const onlyLineEndsConverted = withLf(file.converted.toString("latin1")) === newText;
  if (!oldText.includes("\n") || newText.includes("\r\n") || !onlyLineEndsConverted) return file.converted;
  return Buffer.from(keepLineEnds(oldText, newText), "latin1");
}

function modeFor(was: OnDisk, before: Snapshot, after: Snapshot, path: string): number {
  const executable = after.entry(path)?.mode === EXECUTABLE_MODE;
  if (!was) return executable ? 0o777 : 0o666;
  if (before.entry(path)?.mode === after.entry(path)?.mode) return was.mode;
  if (!executable) return was.mode & ~0o111;
  // Whoever may read the file may now run it.
  return was.mode | ((was.mode & 0o444) >> 2);
}

import { UserError } from "../../core/errors.js";
import { blobId } from "../../core/hash.js";
import { EXECUTABLE_MODE, type Snapshot } from "../../core/snapshot.js";
import { splitLines } from "../../core/text.js";
import { differences } from "../../diff/differences.js";
import { type Checkout, isOn } from "../../git/checkout.js";
import type { Store } from "../../git/private-store.js";
import { git } from "../../git/run-git.js";
import { convertForWorkingTree } from "../../git/working-tree.js";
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
      if (await matches(checkout, files, path, file)) found.set(path, file);
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
  return found;
}

async function matches(checkout: Checkout, files: Snapshot, path: string, file: OnDisk): Promise<boolean> {
  const id = files.blob(path);
  // A sparse checkout lacks files that the snapshot has.
  if (!file) return id === null || isOn(checkout, "core.sparsecheckout");
  if (id === null) return false;
  if (blobId(file.bytes, checkout.format) === id) return true;
  const withLf = Buffer.from(file.bytes.toString("latin1").replaceAll("\r\n", "\n"), "latin1");
  if (blobId(withLf, checkout.format) === id) return true;
  return (await git(checkout, ["hash-object", "--stdin", `--path=${path}`], { input: file.bytes })) === id;
}

/** What turns the working tree from one snapshot into another, through git's own conversions. */
export async function writesBetween(
  store: Store,
  before: Snapshot,
  after: Snapshot,
  onDisk: ReadonlyMap<string, OnDisk>,
): Promise<Write[]> {
  const changed = after.differences(before);
  const converted = await convertForWorkingTree(
    store,
    after,
    changed.filter((path) => after.entry(path)),
  );
  const writes: Write[] = [];
  for (const path of changed) {
    const was = onDisk.get(path) ?? null;
    let bytes = converted.get(path);
    // Where git holds the file's CRLF, it converts nothing, and the line ends are the fix's own.
    if (was && bytes && !(await before.bytes(path)).includes("\r\n"))
      bytes = keepLineEnds(was.bytes, bytes, await after.bytes(path));
    const now = bytes && { bytes, mode: modeFor(was, before, after, path) };
    writes.push({ path, was, now: now ?? null });
  }
  return writes;
}

/**
 * Where git normalises line ends, it accepts a file with any, but checks out only one kind. Each line keeps the end that
 * it had, and a new line takes that of the line in its place.
 */
function keepLineEnds(was: Buffer, converted: Buffer, blob: Buffer): Buffer {
  const plain = (text: string): string => text.replaceAll("\r\n", "\n");
  const [old = "", text = "", checkedOut = ""] = [was, blob, converted].map((each) => each.toString("latin1"));
  if (!old.includes("\n") || text.includes("\r\n") || plain(checkedOut) !== text) return converted;
  const [before, after] = [splitLines(old), splitLines(text)];
  const ends = before.filter((line) => line.endsWith("\n")).map((line) => (line.endsWith("\r\n") ? "\r\n" : "\n"));
  const changes = differences(before.map(plain), after).toReversed();
  let shift = 0;
  const lines = after.map((line, index) => {
    for (let next = changes.at(-1); next && next.after.end <= index; next = changes.at(-1)) {
      shift = next.before.end - next.after.end;
      changes.pop();
    }
    return line.replace("\n", ends[Math.min(index + shift, ends.length - 1)] ?? "\n");
  });
  return Buffer.from(lines.join(""), "latin1");
}

function modeFor(was: OnDisk, before: Snapshot, after: Snapshot, path: string): number {
  const executable = after.entry(path)?.mode === EXECUTABLE_MODE;
  if (!was) return executable ? 0o777 : 0o666;
  if (before.entry(path)?.mode === after.entry(path)?.mode) return was.mode;
  return executable ? was.mode | ((was.mode & 0o444) >> 2) : was.mode & ~0o111;
}

import type { FileEntry } from "../core/snapshot.js";
import type { SortedMap } from "../core/sorted-map.js";

/** Files by their paths from the top of the repository. */
export type Entries = Map<string, FileEntry>;

export const SUBMODULE_MODE = "160000";
export const LIST_TREE = ["ls-tree", "-r", "-z", "--full-tree"];

const MODE_LENGTH = 6;

/** Reads what `LIST_TREE` prints. Each row is "<mode> <type> <id>\t<path>". */
export function parseTreeRows(rows: readonly string[]): Entries {
  const entries: Entries = new Map();
  for (const row of rows) {
    const tab = row.indexOf("\t");
    const idStart = row.indexOf(" ", MODE_LENGTH + 1) + 1;
    entries.set(row.slice(tab + 1), { mode: row.slice(0, MODE_LENGTH), id: row.slice(idStart, tab) });
  }
  return entries;
}

/** Reads what `ls-files --stage` prints. Each row is "<mode> <id> <stage>\t<path>". */
export function parseIndexRows(rows: readonly string[]): Entries {
  const entries: Entries = new Map();
  for (const row of rows) {
    const tab = row.indexOf("\t");
    const [mode = "", id = ""] = row.slice(0, tab).split(" ");
    entries.set(row.slice(tab + 1), { mode, id });
  }
  return entries;
}

/** A name in another encoding does not survive decoding, so a fix of that file would be written to a new one. */
export function hasUtf8Name(row: string): boolean {
  return !row.includes("\uFFFD");
}

/** The `.gitattributes` files among the entries. */
export function attributeFiles(entries: SortedMap<FileEntry>): Entries {
  const found: Entries = new Map();
  entries.forEach((entry, path) => {
    if (path.endsWith(".gitattributes") && entry.mode !== SUBMODULE_MODE) found.set(path, entry);
  });
  return found;
}

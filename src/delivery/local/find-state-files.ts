import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import type { Snapshot } from "../../core/snapshot.js";
import { stateDirectories } from "../../state/format/in-git.js";
import type { StateFiles } from "../../state/format/state-files.js";
import { isStateFile, MAIN_STATE_FILES } from "../../state/format/state-files.js";
import { readOnDisk } from "./write-together.js";

/** Git may be told to ignore state that is only used locally, so the state folder is listed as well. */
export function localStateDirectories(top: string, files: Snapshot | undefined, folder: string): string[] {
  const onDisk = namesIn(join(top, folder), "directories").map((name) => `${folder}/${name}`);
  return [...new Set([...(files ? stateDirectories(files) : []), ...onDisk])].sort();
}

function namesIn(folder: string, kind: "directories" | "files"): string[] {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory() === (kind === "directories"))
    .map(({ name }) => name);
}

export function stateFilesOnDisk(top: string, directory: string): StateFiles {
  const files = new Map<string, Buffer>();
  const add = (name: string): void => {
    const file = isStateFile(name) && readOnDisk(top, `${directory}/${name}`);
    if (file) files.set(name, file.bytes);
  };
  for (const name of MAIN_STATE_FILES) add(name);
  for (const name of namesIn(join(top, directory, "decisions"), "files")) add(`decisions/${name}`);
  return files;
}

/** Adds the state files that a sparse checkout leaves out. Without them, everything would be judged again. */
export async function withSparseFiles(onDisk: StateFiles, files: Snapshot, directory: string): Promise<StateFiles> {
  const all = new Map(onDisk);
  for (const path of files.below(directory)) {
    const name = path.slice(directory.length + 1);
    if (isStateFile(name) && !all.has(name)) all.set(name, await files.bytes(path));
  }
  return all;
}

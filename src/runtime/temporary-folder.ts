import { mkdtempSync, promises, readdirSync, realpathSync, rmSync } from "node:fs";
import { hostname, tmpdir } from "node:os";
import { join } from "node:path";
import { hash } from "../core/hash.js";
import { isRunning } from "../core/is-running.js";
import { makeWritable } from "../workspace/disk-paths.js";

const folderPrefix = (): string => `ai-tasks-run-${hash(hostname())}-`;

/** For the run's private store and its workbench. The name holds our process id, so that others can tell if we are gone. */
export function makeTemporaryFolder(): string {
  return realpathSync(mkdtempSync(join(tmpdir(), `${folderPrefix()}${process.pid}-`)));
}

/** A killed run cannot remove its workbench, which may be large, so the next one does. */
export async function removeAbandonedFolders(): Promise<void> {
  const prefix = folderPrefix();
  for (const name of namesInTemporaryFolder()) {
    const isAbandoned = name.startsWith(prefix) && !isRunning(Number.parseInt(name.slice(prefix.length), 10));
    // This goes on beside the run.
    if (isAbandoned) await removeFolder(join(tmpdir(), name), promises.rm);
  }
}

function namesInTemporaryFolder(): string[] {
  try {
    return readdirSync(tmpdir());
  } catch {
    // Some systems let us write there, and not list it.
    return [];
  }
}

export async function removeFolder(folder: string, remove: typeof rmSync | typeof promises.rm = rmSync): Promise<void> {
  const removeAll = async (): Promise<void> => remove(folder, { recursive: true, force: true, maxRetries: 2 });
  try {
    await removeAll().catch(() => {
      // A command may have made part of the workbench read-only, as Go does with its modules.
      makeWritable(folder);
      return removeAll();
    });
  } catch {
    // It is another user's, which is no reason to fail the run.
  }
}

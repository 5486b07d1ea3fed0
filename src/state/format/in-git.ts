import { STATE_FOLDER } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { Store } from "../../git/private-store.js";
import type { StateFiles } from "./state-files.js";
import { isStateFile } from "./state-files.js";

/** An instance's state files in a commit or a tree. */
export async function stateFilesIn(store: Store, tree: string, directory: string): Promise<StateFiles> {
  const entries = [...(await store.entriesOf(tree, `${directory}/`))]
    .map(([path, { id }]) => ({ name: path.slice(directory.length + 1), id }))
    .filter(({ name }) => isStateFile(name));
  return new Map(await Promise.all(entries.map(async ({ name, id }) => [name, await store.blobs.read(id)] as const)));
}

/** The directory of every instance that has state among these files, from the top of the repository. */
export function stateDirectories(files: Snapshot): string[] {
  const found = files.paths().filter((path) => path.includes(`${STATE_FOLDER}/`));
  return [
    ...new Set(
      found.flatMap((path) => /^((?:.*\/)?\.ai-tasks\/[^/]+)\/(?:open|ledger|baseline)\.json$/.exec(path)?.[1] ?? []),
    ),
  ];
}

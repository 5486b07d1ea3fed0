import { UserError } from "../../core/errors.js";
import { STATE_FOLDER } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { StoredSettings } from "../../core/stored-settings.js";
import type { Store } from "../../git/private-store.js";
import { renderReport } from "../../report/report-file.js";
import type { PastEdit } from "../entry.js";
import { progressOf } from "../work-list-progress.js";
import { findingsOf, type State } from "../world.js";
import { isStateFile, parseState, type StateFiles } from "./read-state.js";
import { formatState } from "./write-state.js";

/** An instance's state files in a commit or a tree. */
export async function stateFilesIn(store: Store, tree: string, directory: string): Promise<StateFiles> {
  const entries = [...(await store.entriesOf(tree, `${directory}/`))]
    .map(([path, { id }]) => ({ name: path.slice(directory.length + 1), id }))
    .filter(({ name }) => isStateFile(name));
  return new Map(await Promise.all(entries.map(async ({ name, id }) => [name, await store.blobs.read(id)] as const)));
}

/** The state files that have to change for a state, by their paths from the top of the repository. */
export function projectState(
  directory: string,
  state: State,
  settings: StoredSettings,
  present: StateFiles,
): { path: string; content: string | null }[] {
  const files = formatState(
    { units: state.units, memory: { ...state.memory, settings } },
    renderReport(settings, findingsOf(state), progressOf(state)),
    present,
  );
  return [...files].map(([name, content]) => ({ path: `${directory}/${name}`, content }));
}

/** The directory of every instance that has state among these files. */
export function stateDirectories(files: Snapshot): string[] {
  const found = files.paths().filter((path) => path.includes(`${STATE_FOLDER}/`));
  return [
    ...new Set(
      found.flatMap((path) => /^((?:.*\/)?\.ai-tasks\/[^/]+)\/(?:open|ledger|baseline)\.json$/.exec(path)?.[1] ?? []),
    ),
  ];
}

/** The recent changes in other instances' ledgers. One that is broken fails its own task, not this one. */
export async function tracesIn(
  directories: readonly string[],
  read: (path: string) => Promise<Buffer | undefined>,
): Promise<PastEdit[]> {
  const traces: PastEdit[] = [];
  for (const directory of directories) {
    try {
      const ledger = await read(`${directory}/ledger.json`);
      for (const entry of parseState(directory, new Map(ledger ? [["ledger.json", ledger]] : [])).units.values())
        traces.push(...(entry.traces ?? []));
    } catch (error) {
      if (!(error instanceof UserError)) throw error;
    }
  }
  return traces;
}

/** For state that no run of ours has written yet. */
export function defaultSettings(name: string): StoredSettings {
  return {
    title: name,
    target: "repository",
    rules: {},
    pullRequest: {},
    commit: {},
    fileUnits: false,
    verified: false,
  };
}

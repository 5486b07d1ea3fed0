import type { Snapshot } from "../../core/snapshot.js";
import type { StoredSettings } from "../../core/stored-settings.js";
import { commitChain, type Draft, type FileEdit } from "../../git/make-commits.js";
import { stateFileChanges } from "../../state/format/write-state.js";
import type { Step } from "../../state/step.js";
import { fixesOf, type State } from "../../state/world.js";
import type { ForgeContext } from "../forge-context.js";
import type { BranchNames } from "./branch-names.js";
import { buildAfresh } from "./build-afresh.js";
import { type CommitStyle, stateMessage, stepMessage } from "./commit-messages.js";
import type { Start } from "./find-start.js";

/** One commit for each fix, then one for the state. Gives the last. */
export async function buildCommits(
  context: ForgeContext,
  names: BranchNames,
  start: Start,
  steps: readonly Step[],
  state: State,
  settings: StoredSettings,
): Promise<string> {
  const { store, author } = context;
  const style = { names, commit: settings.commit, rules: settings.rules, author };
  const drafts = draftFixes(style, start.world.files, steps);
  const edits = stateFileChanges(names.directory, state, settings, start.stateFiles).map(({ path, content }) => ({
    path,
    to: content === null ? null : { content },
  }));
  const message = stateMessage(style, settings.title, start.refs.branch);
  if (edits.length > 0) drafts.push({ message, edits });
  let head = await commitChain(store, start.head, drafts, author);
  const losesFix = start.conflicted || steps.some(({ commit }) => commit?.kind === "take-back");
  if (losesFix || start.head !== start.refs.base) {
    const fixes = fixesOf(state).map(({ fix }) => fix);
    head = await buildAfresh(context, style, { head, base: start.refs.base, fixes, losesFix, stateMessage: message });
  }
  return head;
}

function draftFixes(style: CommitStyle, files: Snapshot, steps: readonly Step[]): Draft[] {
  // A change that names no mode keeps the one that the file has by then, which an earlier step may have set.
  const modes = new Map<string, string | undefined>();
  return steps
    .filter(({ changes }) => changes.length > 0)
    .map((step) => {
      const edits = step.changes.map(({ path, content, mode: given }): FileEdit => {
        const mode = given ?? (modes.has(path) ? modes.get(path) : files.entry(path)?.mode);
        modes.set(path, content === null ? undefined : mode);
        return { path, to: content === null ? null : { content, mode } };
      });
      return { message: stepMessage(style, step), edits };
    });
}

import type { StoredSettings } from "../core/entry.js";
import type { State, Step } from "../core/world.js";
import { isOn } from "../git/checkout.js";
import { commitChain, commitsOnlyIn, type Draft, sign } from "../git/commits.js";
import { forCommit } from "../report/escape.js";
import { diffHash, makePatches } from "../state/patch.js";
import { projectState } from "../state/stored.js";
import { editsOf } from "./merge-base.js";
import { bookkeeping, stepMessage } from "./messages.js";
import type { Names, Site } from "./site.js";
import type { Start } from "./start.js";

/** One commit for each fix, then one for the state. Gives the last. */
export async function buildCommits(
  site: Site,
  names: Names,
  start: Start,
  steps: readonly Step[],
  state: State,
  settings: StoredSettings,
): Promise<string> {
  const { store, author } = site;
  const voice = { commit: settings.commit, author };
  const drafts: Draft[] = [];
  let files = start.world.files;
  for (const step of steps.filter(({ changes }) => changes.length > 0)) {
    const after = files.with(step.changes);
    drafts.push({
      message: stepMessage(voice, step, diffHash(await makePatches(files, after))),
      edits: await editsOf(files, after),
    });
    files = after;
  }
  const edits = projectState(names.directory, state, settings, start.stateFiles).map(({ path, content }) => ({
    path,
    to: content === null ? null : { content },
  }));
  if (edits.length > 0)
    drafts.push({ message: bookkeeping(voice, `Update the report: ${forCommit(settings.title)}`), edits });
  const head = await commitChain(store, start.head, drafts, author);
  if (!isOn(store.checkout, "commit.gpgsign")) return head;
  const { base, branch } = start.tips;
  return (
    (await sign(
      store,
      await commitsOnlyIn(store, head, branch && start.continues ? [base, branch] : [base]),
      author,
    )) ?? head
  );
}

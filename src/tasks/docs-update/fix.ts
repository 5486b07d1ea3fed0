import type { FixInput } from "../../index.js";
import { type Addition, withAdditions } from "./additions.js";
import { readChange } from "./change.js";
import type { Code } from "./code.js";
import type { CommitFinding } from "./judge.js";
import type { CommitUnit } from "./units.js";
import { writeAdditions } from "./write.js";

type Input = FixInput<object, Code, CommitUnit, CommitFinding>;

/** Makes the additions that came with the findings. The model is asked again only if those will not do any more. */
export async function fixCommit(input: Input): Promise<{ declined: string } | undefined> {
  const { repo, findings, feedback, hash } = input;
  const change = await readChange(input);
  if (!change) return { declined: "Its commit is no longer in the history." };

  // One addition may serve several findings.
  const given = findings.flatMap(({ additions }) => additions);
  const distinct = [...new Map(given.map((addition) => [JSON.stringify(addition), addition])).values()];
  const stillFits = ({ path, pageHash }: Addition): boolean => hash(change.pages.get(path) ?? "") === pageHash;
  const features = findings.map(({ feature }) => feature);
  const additions =
    !feedback && distinct.every(stillFits) ? distinct : await writeAdditions(input, change, features, feedback);
  if (additions.length === 0) return { declined: "On another try, the model found nothing to add." };

  for (const [path, page] of change.pages) {
    const own = additions.filter((addition) => addition.path === path);
    if (own.length > 0) await repo.write(path, withAdditions(page, own));
  }
  return undefined;
}

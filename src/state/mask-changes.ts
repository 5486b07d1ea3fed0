import { credentialsIn } from "../core/credentials/credentials-in.js";
import { unmasked, withMasks } from "../core/credentials/masks.js";
import { hash } from "../core/hash.js";
import type { Change, Snapshot } from "../core/snapshot.js";
import type { Step, StepChange } from "./step.js";

// A step holds the whole text of each file that it changes, and a journal may be pushed or uploaded. So it is written
// with masks for the files' credentials, and takes those from the files again when it is read.

/** Gives each change to a file with credentials the text that a journal stores in its place. */
export function maskChanges(changes: readonly Change[], before: Snapshot): Promise<StepChange[]> {
  return Promise.all(
    changes.map(async (change) => {
      const { path, content } = change;
      if (content === null) return change;
      const credentials = await credentialsIn(await before.textIfAny(path));
      const masked = withMasks(content, credentials);
      return masked === content ? change : { ...change, masked: { content: masked, of: hash(content) } };
    }),
  );
}

/** Call this on a journal's steps before applying them. One whose file has lost a credential is stale, and is left out. */
export async function unmaskSteps(steps: readonly Step[], files: Snapshot): Promise<Step[]> {
  const whole: Step[] = [];
  // An earlier step may have written the credential, as a new test does a made-up password.
  const written = new Map<string, string | null>();
  const sourceOf = async (path: string): Promise<string> =>
    `${(await files.textIfAny(path)) ?? ""}\n${written.get(path) ?? ""}`;
  for (const step of steps) {
    const changes = await Promise.all(step.changes.map((change) => unmaskChange(change, sourceOf)));
    if (changes.some(isStillMasked)) continue;
    whole.push(step.changes.some(isStillMasked) ? { ...step, changes } : step);
    for (const { path, content } of changes) written.set(path, content);
  }
  return whole;
}

async function unmaskChange(change: StepChange, sourceOf: (path: string) => Promise<string>): Promise<StepChange> {
  if (!change.masked || !isStillMasked(change)) return change;
  return { ...change, content: unmasked(change.masked.content, await sourceOf(change.path)) };
}

function isStillMasked({ content, masked }: StepChange): boolean {
  return masked !== undefined && hash(content ?? "") !== masked.of;
}

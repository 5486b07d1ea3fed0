import { createPatch } from "diff";
import { fromRoot } from "../../core/paths.js";
import type { Snapshot } from "../../core/snapshot.js";
import { shorten } from "../../core/text.js";
import type { Services } from "../services.js";

const LONGEST_DIFF = 6000;

/** The changes to these paths, for a model to read. */
export async function showDiff(
  { instance, secrets }: Services,
  before: Snapshot,
  after: Snapshot,
  paths: readonly string[],
): Promise<string> {
  const diffs: string[] = [];
  for (const path of paths) {
    const [oldText = "", newText = ""] = await Promise.all([before.textIfAny(path), after.textIfAny(path)]);
    const name = fromRoot(instance.root, path) ?? path;
    const patch = createPatch(name, oldText, newText, undefined, undefined, { context: 1, timeout: 2000 });
    diffs.push(patch?.slice(patch.indexOf("--- ")) ?? `${name} was rewritten.`);
  }
  return shorten(secrets.redactHeld(diffs.join("")), LONGEST_DIFF);
}

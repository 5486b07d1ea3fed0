import { fromRoot } from "../../core/paths.js";
import { splicesBetween } from "../../diff/splices.js";
import { valueOfCall } from "../hooks/hook-call.js";
import type { Attempt } from "../unit/attempt-context.js";
import type { Part } from "../unit/fix-parts.js";
import type { Refusal } from "../unit/proposal.js";
import { filesWith } from "../unit/proposal.js";
import type { Judged } from "../unit/reach-verdict.js";

/** Asks the task's `guard` about one part alone. It may give the part back completed. */
export async function askGuard(attempt: Attempt, verdict: Judged, part: Part): Promise<Part | Refusal> {
  const { run, unit, cache } = attempt;
  const { traits, root } = run.services.instance;
  if (!traits.hasGuard) return part;
  const { files, fileText } = verdict.judging;
  const changed = filesWith(attempt, verdict, [part]);
  let guarded = part;
  for (const file of changed.differences(files)) {
    const path = fromRoot(root, file) ?? file;
    const before = (await files.textIfAny(file)) ?? "";
    const after = (await changed.textIfAny(file)) ?? "";
    const label = `${file}\0${files.blob(file)}\0${changed.blob(file)}`;
    const call = await cache.call({ name: "guard", files, input: { unit, path, before, after }, label });
    const { refused, outOfScope, text } = Object(valueOfCall(call));
    if (typeof refused === "string") return { reason: refused, isOutOfScope: outOfScope === true };
    if (typeof text !== "string") continue;
    guarded =
      file === run.scope.fileOf(unit) && part.splices.length > 0
        ? { ...guarded, splices: splicesBetween(fileText, text) }
        : {
            ...guarded,
            otherChanges: guarded.otherChanges.map((each) => (each.path === file ? { ...each, content: text } : each)),
          };
  }
  return guarded;
}

import type { FilePatch } from "../../core/file-patch.js";
import type { Snapshot } from "../../core/snapshot.js";
import { withClaims } from "../../diff/claims.js";
import { makePatches } from "../../diff/patch.js";
import type { FixSize } from "../../instance/fix-size.js";
import type { ProposedEdit } from "../../state/edit-history.js";
import { proposedEdits } from "../../state/edit-history.js";
import type { Attempt } from "./attempt-context.js";
import type { Judged } from "./reach-verdict.js";

/** A fix that has not passed its checks yet. */
export type Proposal = {
  before: Snapshot;
  after: Snapshot;
  patches: FilePatch[];
  edits: ProposedEdit[];
  /** What the fix tried to change and no fix may, each as the reason. */
  forbiddenChanges: string[];
};

/** Why a check refused a fix. `size` is given where the fix was too large. */
export type Refusal = { reason: string; size?: FixSize };

export async function makeProposal(
  { run, unit }: Attempt,
  { judging, findings, toFix }: Judged,
  result: Pick<Proposal, "after" | "forbiddenChanges">,
  byModel: boolean,
): Promise<Proposal> {
  const before = judging.files;
  const ownFile = run.scope.fileOf(unit);
  const patches = (await makePatches(before, result.after)).map((patch) =>
    patch.path === ownFile ? withClaims(patch, judging.fileText, findings) : patch,
  );
  const edits = await proposedEdits(patches, before, result.after, { findings: toFix.map(({ id }) => id), byModel });
  return { ...result, before, patches, edits };
}

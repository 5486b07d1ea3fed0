import type { FilePatch } from "../../core/file-patch.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { StoredProof } from "../../core/stored-finding.js";
import { withClaims, withExactClaims } from "../../diff/claims.js";
import { makePatches } from "../../diff/patch.js";
import { applySplices } from "../../diff/splices.js";
import type { FixSize } from "../../instance/fix-size.js";
import type { ProposedEdit } from "../../state/edit-history.js";
import { proposedEdits } from "../../state/edit-history.js";
import type { Attempt } from "./attempt-context.js";
import type { Part } from "./fix-parts.js";
import type { Judged } from "./reach-verdict.js";

/** Some parts of a fix, put together for the checks. */
export type Proposal = {
  parts: readonly Part[];
  before: Snapshot;
  after: Snapshot;
  patches: FilePatch[];
  edits: ProposedEdit[];
  /** What the fix tried to change and no fix may, each as the reason. */
  forbiddenChanges: string[];
  /** What has been shown of the fix, by each finding's id. */
  proofs?: ReadonlyMap<string, StoredProof>;
};

/** Why a check refused a fix. */
export type Refusal = {
  reason: string;
  /** Given where the fix was too large. */
  size?: FixSize;
  /** It may be right, and a later fix may take it. */
  hadNoRoom?: boolean;
  /** A repair would not help. */
  isFinal?: boolean;
  /** The task's rules do not apply to the text that it changes. */
  isOutOfScope?: boolean;
  /** Nothing is known to be wrong with it, but a person has to decide. So it counts as declined, and as no failure. */
  isLeftToPerson?: boolean;
};

/** The files with these parts applied. A cached call of `fix` was made on older files, and is laid over the present ones. */
export function filesWith({ run, unit }: Attempt, { judging }: Judged, parts: readonly Part[]): Snapshot {
  const path = run.scope.fileOf(unit);
  const splices = parts.flatMap((part) => part.splices);
  const own =
    path !== undefined && splices.length > 0 ? [{ path, content: applySplices(judging.fileText, splices) }] : [];
  return judging.files.with([...own, ...parts.flatMap(({ otherChanges }) => otherChanges)]);
}

/** `verified` is given where `format` or `verify` has added to the parts. */
export async function makeProposal(
  attempt: Attempt,
  verdict: Judged,
  parts: readonly Part[],
  verified?: Pick<Proposal, "after" | "forbiddenChanges">,
): Promise<Proposal> {
  const { judging, findings } = verdict;
  const before = judging.files;
  const ofParts = filesWith(attempt, verdict, parts);
  const after = verified?.after ?? ofParts;
  const ownFile = attempt.run.scope.fileOf(attempt.unit) ?? "";
  const isExact = parts.every((part) => part.isExact) && after.blob(ownFile) === ofParts.blob(ownFile);
  const made = parts.flatMap((part) => {
    const ids = part.findings.map(({ id }) => id);
    return part.splices.map((splice) => ({ ...splice, findings: ids }));
  });
  const patches = (await makePatches(before, after)).map((patch) => {
    if (patch.path !== ownFile) return patch;
    return isExact ? withExactClaims(patch, judging.fileText, made) : withClaims(patch, judging.fileText, findings);
  });
  const ids = [...new Set(parts.flatMap((part) => part.findings.map(({ id }) => id)))];
  const byModel = parts.some(({ call }) => (call ? call.paid : judging.paid));
  const edits = await proposedEdits(patches, before, after, { findings: ids, byModel });
  const forbiddenChanges = verified?.forbiddenChanges ?? parts.flatMap((part) => part.forbiddenChanges);
  return { parts, before, after, patches, edits, forbiddenChanges };
}

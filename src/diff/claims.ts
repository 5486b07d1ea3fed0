import type { Claim, FilePatch, Hunk } from "../core/file-patch.js";
import { findQuote } from "../core/find-quote.js";
import type { Difference } from "./differences.js";
import { locateHunks, wordChangesOf } from "./patch.js";
import { overlaps, shift, touches } from "./spans.js";

/** Notes on each hunk where the findings' quotes stood, so that one finding's changes can be taken back alone. */
export function withClaims(
  patch: FilePatch,
  before: string,
  findings: readonly { id: string; quote?: string }[],
): FilePatch {
  const claims = findings.flatMap(({ id, quote }) =>
    findQuote(before, quote ?? "").map((span) => ({ finding: id, ...span })),
  );
  const hunks = locateHunks(patch, before).map(({ hunk, before: span }): Hunk => {
    const touching = claims.filter((claim) => touches(claim, span));
    const relative = touching.map((claim): Claim => ({ ...claim, ...shift(claim, -span.start) }));
    return relative.length > 0 ? { ...hunk, claims: relative } : hunk;
  });
  return { ...patch, hunks };
}

/** The finding whose quote a change overlaps, or failing that touches. Undefined unless there is exactly one. */
export function ownerOf(hunk: Hunk, change: Difference): string | undefined {
  const touching = (hunk.claims ?? []).filter((claim) => touches(claim, change.before));
  const overlapping = touching.filter((claim) => overlaps(claim, change.before));
  const closest = overlapping.length > 0 ? overlapping : touching;
  const owners = new Set(closest.map(({ finding }) => finding));
  return owners.size === 1 ? [...owners][0] : undefined;
}

/** The findings that a fix's changes belong to; undefined if some change belongs to none, or to several. */
export function ownersOf(patches: readonly FilePatch[]): Set<string> | undefined {
  const owners = new Set<string>();
  for (const patch of patches) {
    if (patch.kind !== "edited" || patch.mode) return undefined;
    for (const hunk of patch.hunks) {
      for (const change of wordChangesOf(hunk)) {
        const owner = ownerOf(hunk, change);
        if (!owner) return undefined;
        owners.add(owner);
      }
    }
  }
  return owners;
}

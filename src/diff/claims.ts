import type { Claim, FilePatch, Hunk } from "../core/file-patch.js";
import type { Span } from "../core/find-quote.js";
import { findQuote } from "../core/find-quote.js";
import type { Difference } from "./differences.js";
import { editsOf, locateHunks } from "./patch.js";

export function touches(a: Span, b: Span): boolean {
  return a.start <= b.end && b.start <= a.end;
}

/** Notes on each hunk where the findings' quotes stood, so that one finding's changes can be taken back alone. */
export function withClaims(
  patch: FilePatch,
  before: string,
  findings: readonly { id: string; quote?: string }[],
): FilePatch {
  const claims = findings.flatMap(({ id, quote }) =>
    findQuote(before, quote ?? "").map((span) => ({ finding: id, ...span })),
  );
  const hunks = locateHunks(patch, before).map(({ hunk, before: place }): Hunk => {
    const here = claims.filter((claim) => touches(claim, place));
    const moved = here.map(
      (claim): Claim => ({ ...claim, start: claim.start - place.start, end: claim.end - place.start }),
    );
    return moved.length > 0 ? { ...hunk, claims: moved } : hunk;
  });
  return { ...patch, hunks };
}

/** The one finding whose quote an edit belongs to, if there is just one. */
export function ownerOf(hunk: Hunk, edit: Difference): string | undefined {
  const near = (hunk.claims ?? []).filter((claim) => touches(claim, edit.before));
  const inside = near.filter(({ start, end }) => start < edit.before.end && edit.before.start < end);
  const owners = new Set((inside.length > 0 ? inside : near).map(({ finding }) => finding));
  return owners.size === 1 ? [...owners][0] : undefined;
}

/** The findings that a fix's changes belong to; undefined if some change belongs to none, or to several. */
export function ownersOf(patches: readonly FilePatch[]): Set<string> | undefined {
  const owners = new Set<string>();
  for (const patch of patches) {
    if (patch.kind !== "edited" || patch.mode) return undefined;
    for (const owner of patch.hunks.flatMap((hunk) => editsOf(hunk).map((edit) => ownerOf(hunk, edit)))) {
      if (!owner) return undefined;
      owners.add(owner);
    }
  }
  return owners;
}

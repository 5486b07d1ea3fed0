import type { Claim, FilePatch, Hunk } from "../core/file-patch.js";
import type { Span } from "../core/find-quote.js";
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

/**
 * The same for a fix whose every change is known to have been made for certain findings. `made` are those changes, as
 * spans of the text before. The patch may cut them up a little differently, so each of its changes goes to the nearest.
 */
export function withExactClaims(
  patch: FilePatch,
  before: string,
  made: readonly (Span & { findings: readonly string[] })[],
): FilePatch {
  const hunks = locateHunks(patch, before).map(({ hunk, before: hunkSpan }): Hunk => {
    const inHunk = made.filter((each) => touches(each, hunkSpan));
    const claims = wordChangesOf(hunk).flatMap(({ before: span }) => {
      const sources = nearest(inHunk.length > 0 ? inHunk : made, shift(span, hunkSpan.start));
      return [...new Set(sources.flatMap(({ findings }) => findings))].map((finding) => ({ finding, ...span }));
    });
    return { ...hunk, claims };
  });
  return { ...patch, hunks };
}

function nearest<T extends Span>(spans: readonly T[], to: Span): T[] {
  const overlapping = spans.filter((span) => overlaps(span, to));
  if (overlapping.length > 0) return overlapping;
  const distance = (span: Span): number => Math.max(span.start - to.end, to.start - span.end);
  const least = spans.reduce((sofar, span) => Math.min(sofar, distance(span)), Number.POSITIVE_INFINITY);
  return spans.filter((span) => distance(span) === least);
}

/** The findings whose claims a change overlaps, or failing that touches. */
export function claimantsOf(hunk: Hunk, change: Difference): string[] {
  const touching = (hunk.claims ?? []).filter((claim) => touches(claim, change.before));
  const overlapping = touching.filter((claim) => overlaps(claim, change.before));
  const closest = overlapping.length > 0 ? overlapping : touching;
  return [...new Set(closest.map(({ finding }) => finding))];
}

/** Undefined unless a change has exactly one claimant. */
export function ownerOf(hunk: Hunk, change: Difference): string | undefined {
  const claimants = claimantsOf(hunk, change);
  return claimants.length === 1 ? claimants[0] : undefined;
}

/**
 * The findings that have to be taken back together with this one, since they share a change with it or with each other.
 * Undefined if the fix cannot be parted for it: the finding has no change, or some change belongs to no finding.
 */
export function findingsBoundTo(patches: readonly FilePatch[], id: string): Set<string> | undefined {
  if (patches.some(({ kind, mode }) => kind !== "edited" || mode)) return undefined;
  const hunks = patches.flatMap((patch) => patch.hunks);
  const groups = hunks.flatMap((hunk) => wordChangesOf(hunk).map((change) => claimantsOf(hunk, change)));
  if (groups.some((group) => group.length === 0) || !groups.some((group) => group.includes(id))) return undefined;
  const bound = new Set([id]);
  // A set's iterator also visits what is added on the way.
  for (const member of bound) {
    for (const other of groups.filter((group) => group.includes(member)).flat()) bound.add(other);
  }
  return bound;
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

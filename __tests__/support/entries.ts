import { Snapshot } from "../../src/core/snapshot.js";
import { withClaims } from "../../src/diff/claims.js";
import { makePatches } from "../../src/diff/patch.js";
import { identify } from "../../src/state/finding-identity.js";

// Plain data for the tests of pure functions, which need no repository.

export const PAGE = "a.md";
export const NOW = new Date("2026-03-01T00:00:00.000Z");

const refuse = () => Promise.reject(new Error("Every file is held in memory."));

export function snapshotOf(files: Record<string, string>) {
  const empty = Snapshot.of(new Map(), { format: "sha1", read: refuse, size: refuse });
  return empty.with(Object.entries(files).map(([path, content]) => ({ path, content })));
}

export function finding(quote: string, more = {}) {
  const identity = identify("spelling", PAGE, { ruleId: "TYPO", detail: "", quote });
  const reportedAt = "2026-01-01T00:00:00.000Z";
  return {
    ...identity,
    task: "spelling",
    unit: PAGE,
    path: PAGE,
    detail: "Wrong.",
    fragment: "h1",
    reportedAt,
    ...more,
  };
}

export function fixedFinding(quote: string) {
  return finding(quote, { fix: { files: [PAGE], fixedAt: "2026-01-02T00:00:00.000Z", fragment: "h2" } });
}

export function fixOf(findings: { id: string }[], more = {}) {
  return {
    id: "fix",
    order: 1,
    findings: findings.map(({ id }) => id),
    before: "h1",
    after: "h2",
    patches: [],
    ...more,
  };
}

export function decision(more = {}) {
  return { file: "one.yml", unit: PAGE, rule: "TYPO", reason: "It is a name.", ...more };
}

export function pastEdit({ id }: { id: string }) {
  return { findings: [id], from: "a", to: "b", surroundings: ["c"], byModel: true };
}

/** The patches of a fix that changes the page from one text to another, for these findings. */
export async function patchesOf(before: string, after: string, findings: { id: string; quote?: string }[]) {
  const patches = await makePatches(snapshotOf({ [PAGE]: before }), snapshotOf({ [PAGE]: after }));
  return patches.map((patch) => withClaims(patch, before, findings));
}

import { createHash } from "node:crypto";
import { compare } from "../../core/hash.js";
import type { Evidence } from "../entry.js";

// Many units rest on the same files. So the ledger holds each key and digest once, and a unit has only their ids.
// An id is a hash of both, so that judging one unit leaves the ids of the others as they are.

/** For each evidence key, its digests by their ids. */
export type StoredEvidenceTable = Record<string, Record<string, string>>;

const ID_LENGTH = 6;

/** Gathers the evidence of all units, for writing. */
export class EvidenceTable {
  /** By key, and then by digest. Both are sorted. */
  private readonly ids = new Map<string, Map<string, string>>();

  constructor(all: readonly Evidence[]) {
    const digests = new Map<string, Set<string>>();
    for (const evidence of all) {
      for (const [key, digest] of Object.entries(evidence)) {
        digests.set(key, (digests.get(key) ?? new Set<string>()).add(digest));
      }
    }
    const taken = new Set<string>();
    for (const [key, ofKey] of [...digests].sort(([a], [b]) => compare(a, b))) {
      this.ids.set(key, new Map([...ofKey].sort().map((digest) => [digest, takeId(key, digest, taken)])));
    }
  }

  /** What stands for this evidence in its unit's details. */
  idsOf(evidence: Evidence): string {
    const keys = Object.keys(evidence).sort();
    return keys.map((key) => this.ids.get(key)?.get(evidence[key] ?? "")).join(" ");
  }

  /** The members of a `StoredEvidenceTable`. */
  members(): { key: string; json: string }[] {
    return [...this.ids].map(([key, ids]) => {
      const digests = [...ids].map(([digest, id]) => `"${id}":${JSON.stringify(digest)}`);
      return { key, json: `${JSON.stringify(key)}:{${digests.join(",")}}` };
    });
  }
}

/** Where two would share an id, the later one gets a longer one. */
function takeId(key: string, digest: string, taken: Set<string>): string {
  const whole = createHash("sha256")
    .update(JSON.stringify([key, digest]))
    .digest("base64url");
  const short = whole.slice(0, ID_LENGTH);
  const id = taken.has(short) ? whole : short;
  taken.add(id);
  return id;
}

/** Gives a function from a unit's ids to its evidence, or to undefined if the table lacks one of them. */
export function evidenceFinder(table: StoredEvidenceTable): (ids: string) => Evidence | undefined {
  const pieces = new Map<string, { key: string; digest: string }>();
  for (const [key, digests] of Object.entries(table)) {
    for (const [id, digest] of Object.entries(digests)) pieces.set(id, { key, digest });
  }
  return (ids) => {
    const evidence: Evidence = {};
    for (const id of ids === "" ? [] : ids.split(" ")) {
      const piece = pieces.get(id);
      if (!piece) return undefined;
      evidence[piece.key] = piece.digest;
    }
    return evidence;
  };
}

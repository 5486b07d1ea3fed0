/** A finding as `open.json` holds it: one that is open, or whose `fix` is not merged yet. */
export type StoredFinding = {
  fingerprint: string;
  id: string;
  /** The instance's name. */
  task: string;
  unit: string;
  ruleId: string;
  discriminator: string;
  detail: string;
  /** The unit's hash when this was found. */
  fragment: string;
  /** From the target's root. */
  path?: string;
  quote?: string;
  line?: number;
  /** The text that takes the quote's place, where the judge gave one. */
  replacement?: string;
  reportedAt: string;
  /** A rejection that has expired since, shown as the earlier answer. */
  previousDecision?: { reason: string };
  /** `files` are from the target's root; `fragment` is the unit's hash after the fix. */
  fix?: { files: string[]; fixedAt: string; fragment: string; proof?: StoredProof };
  /** Why there is no fix, where one was wanted. */
  notFixed?: string;
};

/** What a check has shown of a fix. `result` is the last line that the command printed. */
export type StoredProof = { says: string; command?: string; result?: string };

import type { LineRange } from "./line-range.js";
import type { StoredFinding } from "./stored-finding.js";

/** Where a finding and its edits stand in the text of its file, as that was judged. */
export type Sighting = {
  text: string;
  lines: LineRange[];
  /** It came with its edit, which is one change at each place where the mistake stands. */
  isOneChangeEach: boolean;
};

/** A contributor's change, for a run that is about nothing else. */
export type ReviewedChange = {
  /** The commit whose files count as judged, and which hooks get as `previous`. */
  since: string;
  /** Also judges the units that are as they were there, since the change may have broken them from outside. */
  takesUnchanged: boolean;
  /** Whether the change is to blame for a finding. No other is fixed or given a second look. */
  claims(finding: StoredFinding, sighting: Sighting): Promise<boolean>;
  /** Whether `claims` has said so of the finding with this id. */
  hasClaimed(id: string): boolean;
};

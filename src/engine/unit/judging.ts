import type { Dispute, Focus } from "../../api/default-hook-input.js";
import type { PriorDecision } from "../../api/task.js";
import type { Snapshot } from "../../core/snapshot.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import type { Instance } from "../../instance/instance.js";
import type { UnitNow } from "../../state/decisions.js";
import type { Unchecked } from "../../state/entry.js";
import type { EvidenceKey } from "../../workspace/evidence.js";
import type { JudgedFinding } from "./parse-findings.js";

/** The result of judging one unit on one snapshot. */
export type Judging = UnitNow & {
  files: Snapshot;
  /** The text of the unit's file. Like `texts`, it is read only where there are findings or decisions. */
  fileText: string;
  /** The payload's main text, where it has one. */
  content?: string;
  /** The findings that no decision or dismissal hides. */
  findings: JudgedFinding[];
  hiddenCount: number;
  /** The files of the decisions that hid a finding. */
  hiddenBy: string[];
  priorDecisions: PriorDecision[];
  /** What `payload` and `judge` read. */
  evidenceKeys: EvidenceKey[];
  ranCommand: boolean;
  /** A model was asked, now or for the findings that this judging took over. */
  paid: boolean;
  unchecked?: Unchecked;
  notes?: Record<string, string>;
  disputes: Dispute[];
  /** Given where only what had changed was judged. */
  changes?: Changes;
};

/** What a judging of changes goes by. */
export type Changes = {
  previous: Snapshot;
  /** Undefined if nothing that the judge is shown has changed, so that it need not be asked. */
  focus?: Focus;
  /** The earlier findings that the judge is not asked about, and whose quotes still stand. */
  carried: StoredFinding[];
};

/** The judge is code and asked no model, so each finding that comes or goes with a fix is that fix's doing. */
export function isExactJudging({ traits }: Instance, { paid }: Judging): boolean {
  return traits.judgeIsRepeatable && !paid;
}

import type { Span } from "../../core/find-quote.js";
import type { StoredFinding } from "../../core/stored-finding.js";
import { touches } from "../../diff/spans.js";
import type { EvidenceKey } from "../../workspace/evidence.js";
import type { Part } from "./fix-parts.js";
import type { Refusal } from "./proposal.js";

/** What went wrong for the findings that an attempt could not fix, each by the finding's id. */
export class Setbacks {
  /** What reviewers are told beside each such finding. */
  readonly notFixed = new Map<string, string>();
  /** Findings whose fix was not wrong, but had no room in this one. */
  readonly postponed = new Set<string>();
  /** Findings that the second look holds to be false. They are not reported. */
  readonly disputed = new Set<string>();
  /** Findings and edits that the second look disputed. */
  disputeCount = 0;
  /** Findings that a second look has seen. */
  readonly lookedAt = new Set<string>();
  /** What a second look at findings with no fix has read. */
  readonly evidenceKeys: EvidenceKey[] = [];
  /** The parts that were refused since `takeRefusals` was last called. */
  private refusals: RefusedPart[] = [];

  /** `mayRepair` is false where another try would meet the same answer. */
  refuse(part: Part, refusal: Refusal, mayRepair = true): void {
    if (refusal.isLeftToPerson) {
      this.decline(part.findings, refusal.reason);
      return;
    }
    this.refusals.push({ part, ...refusal, mayRepair });
    for (const { id } of part.findings) {
      this.notFixed.set(id, `The fix was discarded. ${refusal.reason}`);
      if (refusal.size || refusal.hadNoRoom) this.postponed.add(id);
    }
  }

  decline(findings: readonly StoredFinding[], reason: string): void {
    for (const { id } of findings) this.notFixed.set(id, reason);
  }

  /** The refusal of a change for this finding at one place in the unit's file, if there was one. */
  refusalAt(finding: StoredFinding, place: Span): Refusal | undefined {
    return this.refusals.find(
      ({ part }) => part.findings.includes(finding) && part.splices.some((splice) => touches(splice, place)),
    );
  }

  takeRefusals(): RefusedPart[] {
    return this.refusals.splice(0);
  }
}

export type RefusedPart = Refusal & { part: Part; mayRepair: boolean };

import type { TaskReport } from "../../core/run-result.js";
import type { Remark } from "../../review/suggestions/remarks.js";
import type { TaskReview } from "./judge-change.js";
import type { Posting } from "./post-review.js";

const NOT_KNOWN =
  "The token's user has no write access, so later runs cannot trust this review to be ours, and will repeat it. " +
  "Give that user write access, or list it in the maintainers input.";

/** A task's report, with only what the pull request is to blame for. A finding is open until its suggestion is accepted. */
export function reportOf(task: TaskReview, remarks: readonly Remark[], posting: Posting): TaskReport {
  const { instance, report } = task;
  const findingsIn = (some: readonly Remark[]): TaskReport["findings"] => {
    const own = some.flatMap(({ found }) => found).filter((each) => each.task === instance);
    return [...new Map(own.map(({ finding }) => [finding.id, { ...finding, fix: undefined }])).values()];
  };
  const findings = findingsIn(remarks);
  const fresh = findingsIn(posting.news).length;
  const { result } = report;
  return {
    ...report,
    failed: report.failed || (posting.kind === "failed" && fresh > 0),
    findings,
    result: {
      ...result,
      findings: { ...result.findings, new: fresh, alreadyOpen: findings.length - fresh, open: findings.length },
      problems: [...result.problems, ...(fresh > 0 ? problemsOf(posting) : [])],
      notes: [...result.notes, ...(fresh > 0 ? notesOn(posting) : [])],
    },
  };
}

function problemsOf(posting: Posting): string[] {
  if (posting.kind === "failed") return [`The review could not be posted. ${posting.why}`];
  return posting.kind === "posted" && !posting.willBeKnown ? [NOT_KNOWN] : [];
}

function notesOn(posting: Posting): string[] {
  switch (posting.kind) {
    case "posted":
      return [`The review is at ${posting.url}`];
    case "overtaken":
      return ["No review was posted, since the pull request has had another push meanwhile."];
    case "may not write":
      return ["No review was posted, since the token may not write to the pull request."];
    case "failed":
    case "nothing new":
      return [];
  }
}

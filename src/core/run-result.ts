import type { StoredFinding } from "./stored-finding.js";
import type { Usage } from "./usage.js";

export type DueReason =
  "new" | "changed" | "task changed" | "evidence" | "too old" | "redo" | "unfinished fix" | "waited";

/** How many findings have no place in the pull request, and how many due units are not judged for that reason. */
export type Backlog = { findings: number; units: number };

export type Estimate = Pick<Usage, "requests" | "tokens" | "cost">;

export type PullRequestLink = { number: number; url: string };

/** One instance's part of `run --json`. */
export type TaskResult = {
  task: string;
  target: string;
  units: { inScope: number; changed: number; judged: number; failed: number; skipped: number; left: number };
  findings: { new: number; alreadyOpen: number; rejected: number; disputed: number; resolved: number; open: number };
  fixes: { kept: number; discarded: number };
  /** The files that this run's fixes changed, from the target's root. */
  files: string[];
  usage: Usage;
  seconds: number;
  pullRequest: PullRequestLink | null;
  /** What the user should put right. */
  problems: string[];
  /** What is worth knowing but needs no action, such as a skipped unit or a spent budget. */
  notes: string[];
  /** For a finite task, such as a work list. */
  progress?: ItemStatus[];
  /** In a dry run only. */
  due?: { unit: string; reason: DueReason }[];
  /** In a dry run only: what the next run is expected to use. */
  estimate?: Estimate;
  /** In a dry run only: how many runs it takes until nothing that is due today is left. */
  nights?: number;
};

export type RunResult = { ok: boolean; problems: string[]; tasks: TaskResult[] };

/** A task's result, with what people want to see beside the figures. */
export type TaskReport = {
  result: TaskResult;
  failed: boolean;
  title: string;
  /** Each rule's description. */
  rules?: Record<string, string>;
  root: string;
  /** Every finding in the state after the run. */
  findings: StoredFinding[];
  /** Where the work went: "nothing" if there was none, "journal" if it was saved without a push of the branch. */
  delivered: "nothing" | "working tree" | "journal" | "opened" | "updated" | "outcome";
};

export type RunReport = { result: RunResult; tasks: TaskReport[] };

export type Activity = "judging" | "fixing" | "verifying" | "checking";

export type UnitEnding =
  | { kind: "judged"; open: number; fixed: number; discarded?: string; disputed?: number }
  | { kind: "skipped"; reason: string }
  | { kind: "failed"; reason: string }
  | { kind: "left" };

export type TaskEvent =
  | { kind: "started"; title: string }
  | { kind: "selected"; inScope: number; due: number; taken: number }
  | { kind: "activity"; unit: string; activity: Activity }
  | { kind: "doing"; unit?: string; doing: string }
  | { kind: "unit"; unit: string; ending: UnitEnding }
  | { kind: "usage"; usage: Usage }
  | { kind: "log"; message: string }
  | { kind: "finished" };

/** Text in an event is already redacted, but not yet made safe for a terminal or a workflow log. */
export type ProgressEvent = TaskEvent & { task: string; target: string };

export type ItemStatus = {
  key: string;
  title: string;
  status: "done" | "to do" | "waiting" | "needs a person" | "rejected" | "dismissed";
  /** For a waiting item: the items that hold it up and do not wait themselves. */
  waitsFor?: string[];
};

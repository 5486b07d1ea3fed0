import type { ProgressItem } from "../api/task.js";
import type { Evidence } from "../core/evidence.js";
import type { FilePatch } from "../core/file-patch.js";
import type { OpenFinding } from "../core/open-finding.js";
import type { StoredSettings } from "../core/stored-settings.js";

/** A person's rejection of a finding. */
export type Decision = {
  /** Its file's name in `decisions/`. */
  file: string;
  unit: string;
  rule: string;
  discriminator?: string;
  quote?: string;
  /** The unit's hash at the time. Missing until a run pins it. */
  fragment?: string;
  finding?: string;
  reason: string;
  decidedAt?: string;
};

/** A finding hidden until something other than our own fix changes the unit. */
export type Dismissal = {
  finding: OpenFinding;
  fragment?: string;
  /** The pull request whose closing dismissed it. */
  closed?: number;
};

/** How many things a hook could not check, by its own words for them. */
export type Unchecked = Record<string, number>;

/** A fix that is not merged yet, with all that is needed to take it back. */
export type FixRecord = {
  id: string;
  /** Its place among the instance's unmerged fixes, oldest first. */
  order: number;
  /** The ids of the findings that it fixed. */
  findings: string[];
  /** The unit's hash before and after. */
  before: string;
  after: string;
  patches: FilePatch[];
  /** The shard that made it, as "2/4". Fixes of different shards were not verified together. */
  shard?: string;
};

/** Hashes of a few words that a fix replaced, of what it put there, and of the place. */
export type PastEdit = {
  /** The ids of the findings that the change was for. */
  findings: string[];
  from: string;
  to: string;
  places: string[];
  byModel: boolean;
};

/** All that is remembered about one unit. */
export type Entry = {
  /** The hash that was judged. */
  baseline?: string;
  /** The task's version and the time of the run that judged it. */
  judged?: { task: string; on: string };
  evidence?: Evidence;
  unchecked?: Unchecked;
  findings?: OpenFinding[];
  decisions?: Decision[];
  /** The files of the decisions that hid a finding. Deleting one makes the unit due, so that the finding returns. */
  hiddenBy?: string[];
  dismissals?: Dismissal[];
  fixes?: FixRecord[];
  traces?: PastEdit[];
  /** Ids of findings whose fix a person undid or dismissed. Only `redo` has them fixed again. */
  undone?: string[];
  /** The judge's findings, whole, where their fix was cut short. The next run resumes from them. */
  unfixed?: Record<string, unknown>[];
  /** Its findings could have been fixed, had the task been allowed to. It is due once the task is. */
  reportedOnly?: true;
  /** A reviewer asked for another try. */
  redo?: { note: string };
  failure?: { hash: string; task: string; count: number; at: string };
  skipped?: { hash: string; task: string; reason: string };
};

/** What an instance remembers apart from its units. */
export type Memory = {
  /** The last unit attempted. */
  cursor?: string;
  /** The base commit that the report branch last took in. */
  base?: string;
  /** The last pull request that had ended, and was accounted for, when this state was pushed. */
  accounted?: number;
  /** Reviewers' comments that were carried out, each with our answer. */
  handled?: Record<string, string>;
  /** Ids of findings that the pull request has told reviewers about. */
  announced?: string[];
  /** The items of a finite task, as its `progress` last listed them. */
  progress?: ProgressItem[];
  /** What `respond` needs to know of the task, since it loads none. */
  settings?: StoredSettings;
};

import type { ProgressItem } from "../api/task.js";

/** A finding as `open.json` holds it. */
export type OpenFinding = {
  fingerprint: string;
  id: string;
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
  reportedAt: string;
  /** A rejection that has expired since, shown as the earlier answer. */
  previousDecision?: { reason: string };
  /** `files` are from the target's root; `fragment` is the unit's hash after the fix. */
  fix?: { files: string[]; fixedAt: string; fragment: string };
  /** Why there is no fix, where one was wanted. */
  notFixed?: string;
};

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

/** Questions that a hook put to a snapshot, each with a digest of the answer. */
export type Evidence = Record<string, string>;

/** How many things a hook could not check, by its own words for them. */
export type Unchecked = Record<string, number>;

/** Changed lines. `at` is the index of the first of them in the file after the change. */
export type Hunk = { at: number; before: string[]; after: string[]; claims?: Claim[] };

/** Where a finding's quote stood, as offsets into a hunk's text before the change. */
export type Claim = { finding: string; start: number; end: number };

export type FilePatch = {
  /** From the top of the repository. */
  path: string;
  kind: "edited" | "created" | "removed";
  /** The mode before, where the fix changed it or removed the file. */
  mode?: string;
  /** The file's blob after the change. While the file still has it, the fix is in place. */
  blob?: string;
  hunks: Hunk[];
  /** A short hash of each line after the change, by which the hunks are found again in a file that has moved on. */
  outline: string;
};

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
export type Trace = {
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
  traces?: Trace[];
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

export type StoredSettings = Presentation & {
  target: string;
  /** Units are files with the default hash, so a unit's hash can be told with no hook. */
  fileUnits: boolean;
  verified: boolean;
};

export type Presentation = {
  title: string;
  rules: Record<string, string>;
  pullRequest: { title?: string; labels?: string[]; reviewers?: string[]; draft?: boolean };
  commit: { prefix?: string; signoff?: boolean };
};

import { EDITS, MERGE_METHODS, UPDATE_METHODS, VERBS } from "./events.js";

/** Each is counted only where it had something to check, such as a rejected typo on a page that was judged again. */
const CHECKS = [
  "a night with no changed page asks the model nothing",
  "a quiet night does not push",
  "a push for a new finding",
  "a push only for a command",
  "a push only for a conflict",
  "a push only for a rewritten base",
  "a finding that closed and is typed again is news",
  "a person's commit on the branch is kept",
  "a commit pushed after the end goes into the next pull request",
  "a person's correction is kept",
  "a fix that was undone is not made again",
  "a fix that conflicts is dropped",
  "a command takes back a fix",
  "a command takes back a merged fix",
  "a command leaves a change that the base has too",
  "a redo makes a new fix",
  "a rejected typo is not reported when its page is judged",
  "a rejection outlives a closed pull request",
  "a dismissed typo stays away",
  "a dismissed typo returns when its page changes",
  "a person's conflicting commit blocks the run",
  "a merge by rebase onto a base that has moved gives what the page showed",
] as const;

export type Check = (typeof CHECKS)[number];

const EVENTS = [
  ...EDITS.flatMap((edit) => [`${edit} on the base`, `${edit} on the branch`]),
  ...VERBS.flatMap((verb) => ["open", "merged", "closed"].map((state) => `${verb} when ${state}`)),
  "a command answered at once",
  "a command left for the next run",
  ...MERGE_METHODS.map((method) => `merge by ${method}`),
  ...["merge", "close"].flatMap((end) => [`${end} and delete the branch`, `${end} and keep the branch`]),
  ...UPDATE_METHODS.map((method) => `update the branch by ${method}`),
  ...["merge", "close", "edit"].map((kind) => `${kind} during a night`),
  "rewrite the base",
  "rename the base",
  "rename the target",
  "revert the merge",
];

/** What has really happened in some lives, so that they cannot pass by doing nothing. */
export class Coverage {
  private readonly seen = new Set<string>();

  happened(event: string) {
    this.seen.add(event);
  }

  checked(check: Check) {
    this.seen.add(check);
  }

  missing() {
    return [...EVENTS, ...CHECKS].filter((name) => !this.seen.has(name));
  }
}

/** How a task appears in its report, its commits and its pull request. */
export type Presentation = {
  title: string;
  rules: Record<string, string>;
  pullRequest: { title?: string; labels?: string[]; reviewers?: string[]; draft?: boolean };
  commit: { prefix?: string; signoff?: boolean };
};

/** The settings that the ledger keeps, so that reviewers' commands need not load the task. */
export type StoredSettings = Presentation & {
  target: string;
  /** Units are files with the default hash, so a unit's hash can be told with no hook. */
  fileUnits: boolean;
  /** The task has some way to verify a fix. */
  verified: boolean;
};

/** For state that no run of ours has written yet. */
export function defaultSettings(name: string): StoredSettings {
  return {
    title: name,
    target: "repository",
    rules: {},
    pullRequest: {},
    commit: {},
    fileUnits: false,
    verified: false,
  };
}

import type { Hooks } from "./hooks.js";

/**
 * What kind of task this is, as plain data. It is worked out once, when the task loads. Code that behaves differently
 * for different tasks asks for a trait here, and never whether the task has some hook. (An optional hook that has no
 * other effect, such as `preflight`, is simply called if it is there.)
 */
export type Traits = {
  /** Each unit is a file that `include` matches, and its key is the file's path. */
  unitsAreFiles: boolean;
  /** Where a unit's hash comes from: git's id of its file, what the judge is given, or the task's own `contentHash`. */
  hashing: "blob" | "payload" | "contentHash";
  /** For a unit with a file, the judge is given that file's text. So a quote can stand nowhere else. */
  payloadIsFile: boolean;
  /**
   * The judge finds the same things each time that it sees the same text. A finding that comes or goes after a fix is
   * then the fix's doing. The default judge is not: a model overlooks on one reading what it saw on another. A task's
   * own `judge` is taken to be, even if it calls a model.
   */
  judgeIsRepeatable: boolean;
  /** The judge is the default one, which can be asked about only some passages, and can dispute a finding. */
  judgeTakesFocus: boolean;
  /** The runner applies findings' replacements, and may keep some of a fix. A task's own `fix` is kept or dropped whole. */
  takesEdits: boolean;
  /** A linter is the judge, so a finding may name a rule that the task does not list. */
  takesAnyRule: boolean;
  hasGuard: boolean;
  provesFindings: boolean;
  provesFixes: boolean;
  /** It looks for the project's formatters, linters and type checks, when a fix is first wanted. */
  findsChecks: boolean;
  /** It may read the files of a second checkout. */
  findsCheckouts: boolean;
  /** The task's own code makes the fixes. By default such a fix has no size limits, and is not sent back for repair. */
  fixIsTrusted: boolean;
  /** What verifies a fix. With "found commands", the task looks for them in the repository when a run begins. */
  verifiesWith: "hook" | "commands" | "found commands" | "nothing";
  /** Its `conclude` hook ends each attempt, and may change the `bookkeeping` files. */
  keepsBookkeeping: boolean;
  /** False where all attempts change the same bookkeeping files, so that the work of a second shard would be stale. */
  canBeSharded: boolean;
  /** A run starts after the unit at which the last one stopped. False for a list, which has an order of its own. */
  usesCursor: boolean;
};

export function traitsOf(hooks: Hooks, verifyCommands: readonly string[], hasLinter = false): Traits {
  return {
    unitsAreFiles: !hooks.scope,
    hashing: hashingOf(hooks),
    payloadIsFile: !hooks.payload,
    judgeIsRepeatable: Boolean(hooks.judge),
    judgeTakesFocus: !hooks.judge,
    takesEdits: !hooks.fix,
    takesAnyRule: hasLinter,
    hasGuard: Boolean(hooks.guard),
    provesFindings: Boolean(hooks.proveFinding),
    provesFixes: Boolean(hooks.proveFix),
    findsChecks: Boolean(hooks.findChecks),
    findsCheckouts: Boolean(hooks.findCheckouts),
    fixIsTrusted: Boolean(hooks.fix),
    verifiesWith: verificationOf(hooks, verifyCommands),
    keepsBookkeeping: Boolean(hooks.conclude),
    canBeSharded: !hooks.conclude,
    usesCursor: !hooks.conclude,
  };
}

function hashingOf(hooks: Hooks): Traits["hashing"] {
  if (hooks.contentHash) return "contentHash";
  return hooks.scope ? "payload" : "blob";
}

function verificationOf(hooks: Hooks, verifyCommands: readonly string[]): Traits["verifiesWith"] {
  if (hooks.verify) return "hook";
  if (verifyCommands.length > 0) return "commands";
  return hooks.findVerify ? "found commands" : "nothing";
}

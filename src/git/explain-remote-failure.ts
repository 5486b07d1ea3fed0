// What git printed when it could not reach origin, or origin refused a push: whether to try again, and what to advise.

/** A server in trouble says these even where git adds that a hook declined. */
const SERVER_TROUBLE =
  /error: (5\d\d|408|429)|HTTP (5\d\d|408|429)|Internal Server Error|Bad Gateway|Service Unavailable|Gateway Time-?out|commit_refs/i;
const NO_ACCESS = /could not read Username|Authentication failed|(error:|HTTP) 40[13]\b|denied/i;
const REFUSAL = /\bGH0\d\d\b|declined|refusing to|not allowed|hidden ref|\[rejected\]|(error:|HTTP) 4\d\d/i;
const NOT_THERE = /not our ref|unadvertised object|repository.* not found|does not appear to be a git repository/i;
const NAME_IN_THE_WAY = /cannot lock ref.*exists|refname conflict/s;
const BAD_SETUP = /certificate|Host key verification/i;

/** Networks and servers fail in more ways than can be listed, so a fault may pass unless it is known to last. */
export function mayPass(message: string): boolean {
  const lasting = [NO_ACCESS, REFUSAL, NOT_THERE, NAME_IN_THE_WAY, BAD_SETUP];
  return SERVER_TROUBLE.test(message) || !lasting.some((pattern) => pattern.test(message));
}

/** Whether the server said that the ref was no longer where we expected it, and so did not take our push. */
export function saysRefHadMoved(message: string): boolean {
  return /stale info|cannot lock ref|incorrect old value|reference already exists/.test(message);
}

const SECRET_ADVICE =
  "Push protection found what looks like a secret, at the place named above. If it is none, allow it by the link " +
  "above. If it is one, revoke it and remove it from the base.";
const SIGNATURE_ADVICE =
  "This branch takes only signed commits. On GitHub, set `sign-commits: true` and use the job's token or an App's, " +
  "since a personal token gets no signature. Elsewhere, set the checkout up to sign with a key.";
const CONTENT_ADVICE =
  "A rule refuses what these commits hold. For a message, set the task's `commit.prefix` or `commit.signoff`; for an " +
  "address, AI_TASKS_GIT_EMAIL; for a file, take it out of `writes`.";
const RULESET_ADVICE =
  "A ruleset refuses this push. Exclude the pattern `ai-tasks/**/*` from its target branches, or push with the token " +
  "of an App that is on its bypass list.";
const PROTECTION_ADVICE = "A branch protection rule covers this branch. Narrow its pattern to leave out `ai-tasks/`.";

/** GitHub gives one code, GH013, for all of these, and lists each rule that was broken. */
const ADVICE_BY_RULE: [RegExp, string][] = [
  [/push protection|cannot contain secrets|\bGH009\b/i, SECRET_ADVICE],
  [/(verified|valid) signatures|unverified commit/i, SIGNATURE_ADVICE],
  [/(message|email( address)?) must|file (path|extension|size)/i, CONTENT_ADVICE],
  [/creations being restricted|cannot force-push|protected ref|through a pull request|status check/i, RULESET_ADVICE],
];

/** Lines to add to the error, each with a line end before it. */
export function adviceFor(message: string): string {
  return adviceLines(message)
    .map((line) => `\n${line}`)
    .join("");
}

function adviceLines(message: string): string[] {
  const forRules = ADVICE_BY_RULE.filter(([pattern]) => pattern.test(message)).map(([, advice]) => advice);
  if (/\bGH006\b/.test(message)) return forRules.includes(SIGNATURE_ADVICE) ? [SIGNATURE_ADVICE] : [PROTECTION_ADVICE];
  if (forRules.length > 0) return forRules;
  if (/\bGH013\b/.test(message)) return [RULESET_ADVICE];
  if (NAME_IN_THE_WAY.test(message)) {
    return ["A branch whose name is a part of this one's is in the way. Rename or delete it."];
  }
  if (NO_ACCESS.test(message)) {
    return ["Check that the token has not expired and may write: a workflow needs `permissions: contents: write`."];
  }
  return SERVER_TROUBLE.test(message) ? ["The forge is having trouble. Run again later."] : [];
}
